package io.orrery.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** One benchmark's sizes, servers, files and report. Its servers and files end with it. */
public final class Run implements AutoCloseable {
  public static final Path ROOT = Path.of(System.getProperty("orrery.root", ".")).toAbsolutePath();

  private final Report report;
  private final boolean quick;
  private final @Nullable Duration chosenDuration;
  private final Path scratch;
  private final List<Server> servers = new ArrayList<>();

  public Run(Report report, boolean quick, @Nullable Duration chosenDuration) throws IOException {
    this.report = report;
    this.quick = quick;
    this.chosenDuration = chosenDuration;
    // Not the system's temporary directory, which may be in memory, where a sync costs nothing.
    Path parent = Files.createDirectories(ROOT.resolve("benchmarks/target/scratch"));
    this.scratch = Files.createTempDirectory(parent, "run");
  }

  public Report report() {
    return report;
  }

  /** One size for a real run, and another for {@code --quick}. */
  public int size(int full, int toy) {
    return quick ? toy : full;
  }

  /** How long to keep up a load, unless {@code --seconds} or {@code --quick} says otherwise. */
  public Duration seconds(int full) {
    return Objects.requireNonNullElse(chosenDuration, Duration.ofSeconds(size(full, 1)));
  }

  public Path newDirectory() throws IOException {
    return Files.createTempDirectory(scratch, "files");
  }

  /** Starts Orrery through its launcher. It is durable unless the flags say otherwise. */
  public Orrery orrery(String... flags) throws IOException {
    return orreryWithJvm("", flags);
  }

  /** As {@link #orrery}, with JVM options such as {@code -Xmx256m}. */
  public Orrery orreryWithJvm(String jvmOptions, String... flags) throws IOException {
    return started(new Orrery(newDirectory(), jvmOptions, List.of(flags)));
  }

  /** Starts {@code @vercel/cosmosdb-server}'s command, which closes a connection as it answers. */
  public Peer peer() throws IOException {
    return started(new Peer(newDirectory(), false));
  }

  /** Starts the peer with connections kept open, which only its library offers. */
  public Peer peerKeepingAlive() throws IOException {
    return started(new Peer(newDirectory(), true));
  }

  private <S extends Server> S started(S server) throws IOException {
    servers.add(server);
    server.start();
    return server;
  }

  /** Fails the benchmark unless an answer is right. */
  public static void require(boolean right, String template, Object... facts) {
    if (!right) {
      throw new IllegalStateException(template.formatted(facts));
    }
  }

  @Override
  public void close() throws IOException {
    servers.forEach(Server::close);
    PathUtils.deleteDirectory(scratch);
  }
}
