package io.orrery.cli.cluster;

import io.orrery.cli.common.BaseCommand;
import io.orrery.cli.common.CommandException;
import io.orrery.cluster.ClusterStores;
import io.orrery.store.DataDirectory;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Copies a single server's whole store, so that rids, etags, tokens and jobs all carry over. */
@Command(name = "move", description = "Copy a stopped server's data into a new Ignite cluster.")
final class MoveCommand extends BaseCommand {
  @Parameters(
      paramLabel = "DIR",
      description = "The server's data directory, which is left as it is.")
  Path data = Path.of("");

  @Option(
      names = "--cluster",
      paramLabel = "HOST:PORT",
      split = ",",
      required = true,
      description = "Some of the Ignite nodes.")
  List<String> ignite = List.of();

  @Override
  public Integer call() {
    out()
        .printf(
            "Copied %,d records. Start the nodes with orrery serve --cluster.%n",
            move(data, ignite));
    return SUCCESS;
  }

  static long move(Path data, List<String> ignite) {
    if (!Files.isDirectory(data.resolve("store"))) {
      throw new CommandException("%s is not the data directory of an Orrery server.", data);
    }
    try (DataDirectory directory = DataDirectory.open(data);
        Store source = RocksStore.open(directory.store());
        Store shared = ClusterStores.connect(ignite)) {
      return ClusterStores.fill(shared, source);
    }
  }
}
