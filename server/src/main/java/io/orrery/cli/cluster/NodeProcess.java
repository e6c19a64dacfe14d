package io.orrery.cli.cluster;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.serve.emulator.EmulatorArguments;
import io.orrery.cluster.ClusterStores;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A child JVM that ends when this one does, because its standard input then closes. */
public final class NodeProcess implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(5);
  private static final int STOP_SECONDS = 20;

  private final String name;
  private final Path log;
  private final String readyLine;
  private final Process process;

  /**
   * Starts a node, and returns before it is ready.
   *
   * @param folder its own, where its log goes
   * @param readyLine what it prints once it serves
   */
  private NodeProcess(Path folder, String readyLine, List<String> javaArguments)
      throws IOException {
    this.name = folder.getFileName().toString();
    this.log = Files.createDirectories(folder).resolve("node.log");
    this.readyLine = readyLine;
    List<String> command = new ArrayList<>(javaArguments);
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** One of a number of Ignite nodes on loopback, which take three ports each. */
  public static NodeProcess ignite(Path folder, int number, int count, int firstPort)
      throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-Xmx2g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    for (String opened :
        List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.nio",
            "java.math",
            "java.util",
            "java.time",
            "jdk.internal.misc",
            "jdk.internal.access",
            "sun.nio.ch",
            "sun.security.x509")) {
      arguments.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    String classPath =
        ClusterStores.jarsOf("cluster-ignite").stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    arguments.addAll(List.of("-Dio.netty.tryReflectionSetAccessible=true", "-cp", classPath));
    arguments.addAll(List.of("io.orrery.ignite.node.IgniteNode", folder.toString()));
    IntStream.of(number, count, firstPort).mapToObj(Integer::toString).forEach(arguments::add);
    return new NodeProcess(folder, "ready", arguments);
  }

  /** Where the clients of those Ignite nodes connect. */
  public static List<String> igniteAddresses(int count, int firstPort) {
    return IntStream.range(0, count)
        .mapToObj(number -> "127.0.0.1:" + (firstPort + 3 * number))
        .toList();
  }

  public static NodeProcess orrery(Path folder, List<String> ignite, List<String> serveOptions)
      throws IOException {
    Path root = Path.of(System.getProperty("orrery.root", "")).toAbsolutePath();
    List<String> arguments = new ArrayList<>(List.of("-XX:+UseSerialGC", "-Dorrery.root=" + root));
    arguments.addAll(List.of("-jar", root.resolve("server/target/orrery.jar").toString(), "serve"));
    arguments.addAll(List.of("--cluster", String.join(",", ignite), "--data", folder.toString()));
    arguments.addAll(List.of("--stop-at-eof", EmulatorArguments.NO_VARIABLES));
    arguments.addAll(serveOptions);
    return new NodeProcess(folder, "Started", arguments);
  }

  public long pid() {
    return process.pid();
  }

  public Path log() {
    return log;
  }

  /** Waits until it serves. */
  public NodeProcess ready() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (!Files.readAllLines(log).contains(readyLine)) {
      if (process.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
        throw new CommandException("%s did not start. Its log is %s.", name, log);
      }
    }
    return this;
  }

  /** Ends it at once, as a crash would. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS).join();
    kill();
  }

  @Override
  public String toString() {
    return name;
  }
}
