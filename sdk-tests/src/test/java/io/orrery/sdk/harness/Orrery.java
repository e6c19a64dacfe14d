package io.orrery.sdk.harness;

import io.orrery.sdk.Trust;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The packaged server, running in another process on a free port. */
public final class Orrery implements AutoCloseable {
  public static final String KEY =
      "C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM+4QDU5DE2nQ9nDuVTqobD4b8mGGyPMbIZnqyMsEcaGQy67XIw/Jw==";

  private static final String LISTENING = "Now listening on: ";
  private static Orrery shared;

  private final Path directory = Checkout.scratch("server");
  private final List<String> flags;
  private final Map<Mode, Sdk> sdks = new EnumMap<>(Mode.class);
  private Process process;
  private int port;

  /** A server, or a node of a cluster, that is running already. */
  private Orrery(int port) {
    this.flags = List.of();
    this.port = port;
    trust();
  }

  private Orrery(List<String> flags) {
    this.flags = flags;
    Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
    launch();
  }

  /** The server with default flags that all tests share. Never stop it. */
  public static synchronized Orrery shared() {
    if (shared == null) {
      Integer running = Integer.getInteger("orrery.port");
      shared = running != null ? new Orrery(running) : start();
    }
    return shared;
  }

  /** Whether the shared server is a node of a cluster. */
  public static boolean isCluster() {
    return Integer.getInteger("orrery.port") != null;
  }

  /** A private server with more flags for {@code serve}. It is durable unless they say not. */
  public static Orrery start(String... flags) {
    return new Orrery(List.of(flags));
  }

  /** Runs any command of the program to its end. */
  public static Finished run(String... arguments) {
    return Finished.run(new ProcessBuilder(Checkout.orrery(List.of(arguments))));
  }

  /** Runs a client command, such as {@code import}, against this server. */
  public Finished cli(String... arguments) {
    Stream<String> target = Stream.of("--endpoint", plainEndpoint().toString());
    return run(Stream.concat(Stream.of(arguments), target).toArray(String[]::new));
  }

  /** The Java SDK, connected to this server. */
  public synchronized Sdk sdk(Mode mode) {
    return sdks.computeIfAbsent(mode, absent -> new Sdk(this, mode));
  }

  /** A request to sign and send without an SDK. The path is as on the wire. */
  public RawRequest request(String verb, String path) {
    return new RawRequest(plainEndpoint(), verb, path);
  }

  public URI endpoint() {
    return URI.create("https://127.0.0.1:" + port);
  }

  public URI plainEndpoint() {
    return URI.create("http://127.0.0.1:" + port);
  }

  public Path data() {
    return directory.resolve("data");
  }

  public Path certificate() {
    return directory.resolve("orrery.pem");
  }

  /** What the server has written to standard error. */
  public String log() {
    try {
      return Files.readString(logFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Kills the server and starts it again on the same port and data. Clients stay usable. */
  public void restart() {
    kill();
    launch();
  }

  private Path logFile() {
    return directory.resolve("server.log");
  }

  private void launch() {
    List<String> arguments = new ArrayList<>(List.of("serve", "--port", Integer.toString(port)));
    if (!flags.contains("--in-memory")) {
      arguments.addAll(List.of("--data", data().toString()));
    }
    arguments.addAll(flags);
    try {
      var command = new ProcessBuilder(Checkout.orrery(arguments));
      // Or each killed server would leave a copy of RocksDB's library in the temporary folder.
      command.environment().put("ROCKSDB_SHAREDLIB_DIR", directory.toString());
      process = command.redirectError(ProcessBuilder.Redirect.appendTo(logFile().toFile())).start();
      awaitReady(process.inputReader(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    trust();
  }

  private void trust() {
    try {
      Files.writeString(certificate(), request("GET", "/_explorer/emulator.pem").ok().body());
      Trust.add(certificate());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void awaitReady(BufferedReader banner) throws IOException {
    for (String line = banner.readLine(); !"Started".equals(line); line = banner.readLine()) {
      if (line == null) {
        throw new IllegalStateException("The server did not start:\n" + log());
      }
      if (line.startsWith(LISTENING)) {
        port = URI.create(line.substring(LISTENING.length())).getPort();
      }
    }
  }

  @Override
  public void close() {
    sdks.values().forEach(Sdk::close);
    discard();
  }

  private void discard() {
    if (process == null || !Files.exists(directory)) {
      return;
    }
    kill();
    System.err.print(log());
    try (Stream<Path> files = Files.walk(directory)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
