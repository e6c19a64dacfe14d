package io.orrery.cli.cluster;

import io.orrery.cli.common.BaseCommand;
import io.orrery.store.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a whole cluster on loopback until the process is told to stop. */
@Command(name = "up", description = "Start three Ignite nodes and two Orrery nodes on loopback.")
final class UpCommand extends BaseCommand {
  private static final int IGNITE_NODES = 3;
  private static final int ORRERY_NODES = 2;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The first Orrery node's port; the second takes the next (default 8081).")
  int port = 8081;

  @Option(
      names = "--ignite-port",
      paramLabel = "PORT",
      description = "The first of nine ports for Ignite (default 10800).")
  int ignitePort = 10800;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where to keep the data and the logs (default ~/.orrery/cluster).")
  Path data = DataDirectory.usualPath().resolveSibling("cluster");

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "Fill the new cluster from a stopped server's data directory.")
  @Nullable Path from;

  @Parameters(paramLabel = "SERVE_OPTION", description = "After --, options for both Orrery nodes.")
  List<String> serveOptions = List.of();

  /** Stopped newest first, so that Orrery's nodes leave while there is a store to say so in. */
  private final Deque<NodeProcess> nodes = new ConcurrentLinkedDeque<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> nodes.forEach(NodeProcess::close)));
    Path root = data.toAbsolutePath();
    err().println("Starting Ignite, which takes about half a minute...");
    for (int number = 0; number < IGNITE_NODES; number++) {
      nodes.push(
          NodeProcess.ignite(root.resolve("ignite-" + number), number, IGNITE_NODES, ignitePort));
    }
    for (NodeProcess node : nodes) {
      node.ready();
    }
    List<String> ignite = NodeProcess.igniteAddresses(IGNITE_NODES, ignitePort);
    if (from != null) {
      MoveCommand.move(from, ignite);
    }
    for (int number = 0; number < ORRERY_NODES; number++) {
      startOrrery(root, number, ignite);
    }
    nodes
        .descendingIterator()
        .forEachRemaining(
            node -> out().printf("%s: process %d, log %s%n", node, node.pid(), node.log()));
    for (int number = 0; number < ORRERY_NODES; number++) {
      out().printf("Endpoint: https://127.0.0.1:%d/%n", port + number);
    }
    out().println("Started");
    new CountDownLatch(1).await();
    return SUCCESS;
  }

  private void startOrrery(Path root, int number, List<String> ignite)
      throws IOException, InterruptedException {
    Path folder = root.resolve("orrery-" + number);
    Path madeCertificate = root.resolve("orrery-0/tls");
    if (number > 0 && Files.isDirectory(madeCertificate)) {
      // Direct clients go to every node, and should have only one certificate to trust.
      try (DataDirectory own = DataDirectory.open(folder)) {
        FileUtils.copyDirectory(
            madeCertificate.toFile(),
            own.certificate().toFile(),
            null,
            true,
            StandardCopyOption.REPLACE_EXISTING,
            StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    List<String> options = new ArrayList<>(serveOptions);
    options.addAll(List.of("--port", Integer.toString(port + number)));
    NodeProcess node = NodeProcess.orrery(folder, ignite, options);
    nodes.push(node);
    node.ready();
  }
}
