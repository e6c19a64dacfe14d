package io.orrery.benchmarks.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyDefinition;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server in another process, on a free loopback port. */
public abstract class Server implements AutoCloseable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(3);
  private static final int REQUESTS_AT_ONCE = 32;

  private final Path directory;
  private final int port;
  private @Nullable Process process;

  Server(Path directory) throws IOException {
    this.directory = directory;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  abstract ProcessBuilder command();

  /** Sends a request. The future holds the reply, whatever its status. */
  public abstract CompletableFuture<Reply> send(Request request);

  public final URI endpoint() {
    return URI.create("http://127.0.0.1:" + port);
  }

  /** A directory for this server's files. */
  public final Path directory() {
    return directory;
  }

  /** Launches the server, and returns the time until it answered a signed request. */
  public final Duration start() throws IOException {
    byte[] probe = Wrk.wireForm(this, Request.of(Verb.GET, ResourcePath.of("dbs")));
    ProcessBuilder command =
        command().redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
    long launched = System.nanoTime();
    process = command.start();
    while (!answers(probe)) {
      Run.require(process.isAlive(), "%s ended before it answered.", command.command());
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
    return Duration.ofNanos(System.nanoTime() - launched);
  }

  /** Uses a bare socket, since starting a client would take a core from the starting server. */
  private boolean answers(byte[] probe) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(probe);
      String expected = "HTTP/1.1 200";
      String status = new String(socket.getInputStream().readNBytes(expected.length()), US_ASCII);
      Run.require(status.equals(expected), "The first answer was '%s'.", status);
      return true;
    } catch (ConnectException notListeningYet) {
      return false;
    }
  }

  /** Sends a request, waits, and throws unless the answer is right. */
  public final Reply call(Request request) {
    return request.check(OrreryClient.await(send(request)));
  }

  /** As {@link #call}, for many requests, several at a time. */
  public final void callAll(Stream<Request> requests) {
    Queue<CompletableFuture<Reply>> unanswered = new ArrayDeque<>();
    requests.forEachOrdered(
        request -> {
          unanswered.add(send(request).thenApply(request::check));
          if (unanswered.size() == REQUESTS_AT_ONCE) {
            OrreryClient.await(unanswered.remove());
          }
        });
    unanswered.forEach(OrreryClient::await);
  }

  /** Creates a container without a throughput, so never throttled, and its database if need be. */
  public final void createContainer(ContainerName name, KeyDefinition key, int partitions) {
    createDatabase(name.database());
    String count = partitions == 1 ? "" : Integer.toString(partitions);
    call(Request.createContainer(name, key).with(Header.INITIAL_PARTITIONS, count));
  }

  /** Creates a database unless it exists. */
  public final void createDatabase(String id) {
    JsonObject database = JsonObject.builder().put("id", id).build();
    OrreryClient.await(send(Request.of(Verb.POST, ResourcePath.of("dbs"), database)));
  }

  public final long pid() {
    if (process == null) {
      throw new IllegalStateException("The server is not running.");
    }
    return process.pid();
  }

  public final long residentBytes() throws IOException {
    var ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(pid()));
    return Long.parseLong(Processes.output(ps).strip()) * 1024;
  }

  /** Asks the server to stop, and waits. It can be started again. */
  public final void stop() {
    if (process != null) {
      process.destroy();
      process.onExit().join();
      process = null;
    }
  }

  /** As {@code kill -9}. It can be started again. */
  public final void kill() {
    if (process != null) {
      process.destroyForcibly();
      stop();
    }
  }

  @Override
  public void close() {
    kill();
  }
}
