package io.orrery.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Serves the certificate and the console, which need no credential, and passes every other request
 * on to the API.
 */
public final class PublicFiles implements Service {
  private static final ResourcePath CERTIFICATE = ResourcePath.of("_explorer", "emulator.pem");

  private final Service api;
  private final Supplier<CompletableFuture<String>> certificatePem;

  public PublicFiles(Service api, Supplier<CompletableFuture<String>> certificatePem) {
    this.api = new ConsoleFiles(api);
    this.certificatePem = certificatePem;
  }

  @Override
  public CompletableFuture<Response> serve(Request request) {
    boolean reads = request.verb() == Verb.GET || request.verb() == Verb.HEAD;
    if (reads && request.path().equals(CERTIFICATE)) {
      return certificatePem.get().thenApply(PublicFiles::certificate);
    }
    return api.serve(request);
  }

  private static Response certificate(String pem) {
    return Response.of(Response.OK, pem.getBytes(US_ASCII))
        .with(Header.CONTENT_TYPE, "application/x-pem-file");
  }
}
