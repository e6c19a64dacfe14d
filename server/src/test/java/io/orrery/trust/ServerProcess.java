package io.orrery.trust;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ClientSettings;
import io.orrery.client.OrreryClient;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.model.protocol.AccountKey;
import io.orrery.server.OrreryServer;
import io.orrery.server.ServerSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A durable server in a process of its own, so that it can be killed or given a bad disk. */
final class ServerProcess implements AutoCloseable {
  private static final String READY = "ready at ";

  private final Process process;
  private OrreryClient client;

  /**
   * Starts a server, without waiting for it.
   *
   * @param ahead how far its clock is ahead, which is how items expire and history is trimmed
   * @param wrapper a command that runs the rest of its arguments
   */
  ServerProcess(Path data, Duration ahead, String... wrapper) throws IOException {
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.addAll(
        List.of(
            Data.jdkTool("java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-ea",
            "-cp",
            System.getProperty("java.class.path"),
            ServerProcess.class.getName(),
            data.toString(),
            ahead.toString()));
    var builder =
        new ProcessBuilder(command).redirectError(Redirect.appendTo(logOf(data).toFile()));
    // Each start unpacks RocksDB's library, and a killed process would leave a new copy behind.
    builder.environment().put("ROCKSDB_SHAREDLIB_DIR", data.getParent().toString());
    process = builder.start();
  }

  static Path logOf(Path data) {
    return data.resolveSibling("server.log");
  }

  /** Serves until it is killed or its parent ends. It saves its index often, to be hit doing so. */
  public static void main(String[] arguments) throws IOException {
    var index = new IndexSettings(100, true, Duration.ofMillis(100));
    ServerSettings settings =
        ServerSettings.throwaway()
            .withData(Path.of(arguments[0]))
            .withEngine(EngineSettings.DEFAULT.withIndex(index));
    Clock clock = Clock.offset(Clock.systemUTC(), Duration.parse(arguments[1]));
    System.out.println(READY + OrreryServer.start(settings, clock).endpoint());
    System.in.transferTo(OutputStream.nullOutputStream());
    Runtime.getRuntime().halt(0);
  }

  /** A client, once the server is ready. */
  OrreryClient client() throws IOException {
    if (client == null) {
      String line = process.inputReader().readLine();
      assertThat(line).as("the server's first line").startsWith(READY);
      URI endpoint = URI.create(line.substring(READY.length()));
      client = new OrreryClient(ClientSettings.of(endpoint, AccountKey.wellKnown()));
    }
    return client;
  }

  long pid() {
    return process.pid();
  }

  /** As {@code kill -9}. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
    if (client != null) {
      client.close();
    }
  }
}
