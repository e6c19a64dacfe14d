package io.orrery.ignite.store;

import io.orrery.cli.cluster.NodeProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Three Ignite nodes, each a process, for one class of tests. */
final class LocalIgnite implements BeforeAllCallback, AfterAllCallback {
  private static final int NODES = 3;
  private static final int PORTS = 9;

  private final List<NodeProcess> nodes = new ArrayList<>();

  /** What a failed test leaves here stays until the next run. */
  private final Path folder = Path.of("target", "ignite").toAbsolutePath();

  private int firstPort;
  private int restarts;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException, InterruptedException {
    FileUtils.deleteDirectory(folder.toFile());
    firstPort = freePorts(PORTS);
    for (int number = 0; number < NODES; number++) {
      nodes.add(start(number));
    }
    for (NodeProcess node : nodes) {
      node.ready();
    }
  }

  private NodeProcess start(int number) throws IOException {
    return NodeProcess.ignite(folder.resolve("ignite-" + number), number, NODES, firstPort);
  }

  List<String> addresses() {
    return NodeProcess.igniteAddresses(NODES, firstPort);
  }

  void kill(int number) {
    nodes.get(number).kill();
  }

  void restart(int number) throws IOException, InterruptedException {
    Path log = nodes.get(number).log();
    Files.move(log, log.resolveSibling("until-restart-%d.log".formatted(++restarts)));
    nodes.set(number, start(number).ready());
  }

  /** The first of some neighbouring ports that are free, below those that the system hands out. */
  static int freePorts(int count) {
    return ThreadLocalRandom.current()
        .ints(12_000, 20_000)
        .filter(first -> IntStream.range(first, first + count).allMatch(LocalIgnite::isFree))
        .findFirst()
        .orElseThrow();
  }

  private static boolean isFree(int port) {
    try (var probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    nodes.forEach(NodeProcess::kill);
  }
}
