package io.orrery.http;

import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.web.WebFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FilenameUtils;

/**
 * Serves the console's files, and passes every other request on. They hold no secret: the console
 * signs its own requests to the API.
 */
public final class ConsoleFiles implements Service {
  public static final String ADDRESS = "/_explorer/index.html";

  private static final String FOLDER = "_explorer";
  private static final int FOUND = 302;

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  private final Service next;

  ConsoleFiles(Service next) {
    this.next = next;
  }

  @Override
  public CompletableFuture<Response> serve(Request request) {
    if (request.verb() != Verb.GET && request.verb() != Verb.HEAD) {
      return next.serve(request);
    }
    List<String> segments = request.path().segments();
    boolean inFolder = !segments.isEmpty() && segments.get(0).equals(FOLDER);
    if (inFolder && segments.size() > 1) {
      String name = String.join("/", segments.subList(1, segments.size()));
      return CompletableFuture.supplyAsync(() -> file(name));
    }
    if (inFolder || (segments.isEmpty() && isFromBrowser(request.headers()))) {
      return CompletableFuture.completedFuture(
          Response.empty(FOUND).with(Header.LOCATION, ADDRESS));
    }
    return next.serve(request);
  }

  /** An SDK reads the account at the same path, but signs its request. */
  private static boolean isFromBrowser(Headers headers) {
    return !headers.has(Header.AUTHORIZATION)
        && headers.get(Header.ACCEPT).orElse("").contains("text/html");
  }

  private static Response file(String name) {
    Optional<byte[]> content = WebFiles.read(name);
    String type = content.isPresent() ? TYPES.get(FilenameUtils.getExtension(name)) : null;
    if (type == null) {
      return Response.error(Failure.NOT_FOUND.because("The console has no such file."));
    }
    return Response.of(Response.OK, content.get())
        .with(Header.CONTENT_TYPE, type)
        .with(Header.CONTENT_SECURITY_POLICY, POLICY)
        .with(Header.CONTENT_TYPE_OPTIONS, "nosniff")
        .with(Header.CACHE_CONTROL, "no-cache");
  }
}
