package io.orrery.cli.serve;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a server one node of a cluster. */
final class ClusterOptions {
  @Option(
      names = "--cluster",
      paramLabel = "HOST:PORT",
      split = ",",
      description = "Keep the data in this Apache Ignite 3 cluster, as one of several nodes.")
  List<String> ignite = List.of();

  @Option(
      names = "--advertise",
      paramLabel = "HOST:PORT",
      description =
          "Where other nodes and Direct clients reach this one (default: where it listens).")
  @Nullable String advertised;
}
