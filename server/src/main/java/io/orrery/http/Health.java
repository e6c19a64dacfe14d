package io.orrery.http;

import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Answers health probes, which need no credential, and passes every other request on. */
public final class Health implements Service {
  private static final Set<String> PROBES = Set.of("alive", "ready", "status", "health");
  private static final ResourcePath OWN_PROBE = ResourcePath.of(ResourcePath.ORRERY, "health");

  private final BooleanSupplier isReady;
  private final Service next;

  public Health(BooleanSupplier isReady, Service next) {
    this.isReady = isReady;
    this.next = next;
  }

  /** For a port that serves nothing else. */
  public static Health alone(BooleanSupplier isReady) {
    RequestException other = Failure.NOT_FOUND.because("This port has /alive, /ready and /status.");
    return new Health(isReady, request -> CompletableFuture.completedFuture(Response.error(other)));
  }

  @Override
  public CompletableFuture<Response> serve(Request request) {
    List<String> path = request.path().segments();
    boolean isProbe =
        path.size() == 1 ? PROBES.contains(path.get(0)) : request.path().equals(OWN_PROBE);
    if (!isProbe || (request.verb() != Verb.GET && request.verb() != Verb.HEAD)) {
      return next.serve(request);
    }
    boolean ready = isReady.getAsBoolean();
    JsonObject body =
        JsonObject.builder()
            .put("ready", ready)
            .put("protocol", request.origin().tls() ? "https" : "http")
            .put("version", HttpMessages.VERSION)
            .build();
    int status = ready || path.contains("alive") ? Response.OK : Failure.UNAVAILABLE.status();
    return CompletableFuture.completedFuture(Response.json(status, body));
  }
}
