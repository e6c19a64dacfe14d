package io.orrery.api.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.scripts.StoredScript;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.script.ScriptOutcome;
import java.net.URLEncoder;
import java.util.concurrent.CompletableFuture;

/** Runs a stored procedure. */
public final class Procedures {
  /** Clients refuse responses whose headers are much longer. */
  private static final int LOG_HEADER_CHARS = 8192;

  private Procedures() {}

  public static CompletableFuture<Response> execute(Call call) {
    StoredScript procedure = ScriptResources.PROCEDURES.named(call);
    return call.scripts()
        .execute(call.container(), call.key(), call.meter(), procedure, arguments(call))
        .thenApply(outcome -> respond(call, outcome));
  }

  /** SDKs send an array, a lone argument, or nothing. */
  private static JsonArray arguments(Call call) {
    byte[] body = call.request().body();
    JsonValue given = body.length == 0 ? JsonArray.EMPTY : Json.parse(body);
    return given instanceof JsonArray array ? array : JsonArray.of(given);
  }

  private static Response respond(Call call, ScriptOutcome outcome) {
    Response response;
    if (outcome.error() != null) {
      response = Response.error(outcome.error());
    } else if (outcome.responseBody().isDefined()) {
      response = Response.json(Response.OK, outcome.responseBody());
    } else {
      response = Response.empty(Response.OK);
    }
    return call.headers().isTrue(Header.SCRIPT_LOGGING)
        ? response.with(Header.SCRIPT_LOG, encoded(outcome.log()))
        : response;
  }

  /** As much of a log as fits a header, percent-encoded. */
  private static String encoded(String log) {
    String text = URLEncoder.encode(log, UTF_8).replace("+", "%20");
    return text.length() <= LOG_HEADER_CHARS
        ? text
        : encoded(log.substring(0, log.length() * 9 / 10));
  }
}
