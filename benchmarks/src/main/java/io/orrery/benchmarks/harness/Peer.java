package io.orrery.benchmarks.harness;

import io.orrery.client.Reply;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** {@code @vercel/cosmosdb-server}, which keeps items in memory. It is installed on first use. */
public final class Peer extends Server {
  public static final String NAME = "npm peer";

  private static final Path HOME = Run.ROOT.resolve("benchmarks/peer");
  private static final Path SCRIPT =
      HOME.resolve("node_modules/@vercel/cosmosdb-server/lib/cli.js");

  private static final String KEEPING_ALIVE =
      """
      require("@vercel/cosmosdb-server")
        .createHttpServer({ keepAlive: true })
        .listen(Number(process.argv[1]), "127.0.0.1")
      """;

  // Orrery's own client talks to no other server.
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run).build();

  private final boolean keepAlive;

  Peer(Path directory, boolean keepAlive) throws IOException {
    super(directory);
    this.keepAlive = keepAlive;
    if (Files.notExists(SCRIPT)) {
      Processes.output(
          new ProcessBuilder("npm", "ci", "--ignore-scripts").directory(HOME.toFile()));
    }
  }

  @Override
  ProcessBuilder command() {
    String port = Integer.toString(endpoint().getPort());
    if (keepAlive) {
      return new ProcessBuilder("node", "-e", KEEPING_ALIVE, port).directory(HOME.toFile());
    }
    return new ProcessBuilder(
        "node", SCRIPT.toString(), "--host", "127.0.0.1", "--no-ssl", "--port", port);
  }

  @Override
  public CompletableFuture<Reply> send(Request request) {
    HttpRequest.Builder message =
        HttpRequest.newBuilder(endpoint().resolve("/" + request.path().encoded()))
            .method(request.verb().name(), BodyPublishers.ofByteArray(request.body()));
    request.signedHeaders().forEach((header, value) -> message.header(header.wireName(), value));
    return http.sendAsync(message.build(), BodyHandlers.ofByteArray()).thenApply(Peer::toReply);
  }

  private static Reply toReply(HttpResponse<byte[]> response) {
    var headers = new Headers();
    String continuation = Header.CONTINUATION.wireName();
    headers.set(Header.CONTINUATION, response.headers().firstValue(continuation).orElse(null));
    return new Reply(response.statusCode(), headers, response.body());
  }
}
