package io.orrery.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.cli.common.BaseCommand;
import io.orrery.cli.common.Text;
import io.orrery.engine.audit.Audit;
import io.orrery.model.JsonRecords;
import io.orrery.store.DataDirectory;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works on a data directory, which no server may be using. */
abstract class DirectoryCommand extends BaseCommand {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The data directory (default ~/.orrery/data).")
  private @Nullable Path directory;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  /** The directory named by {@code --data} or by a last parameter. */
  protected final Path directory(@Nullable Path parameter) {
    if (directory != null && parameter != null) {
      throw wrongUsage("Name the data directory once.");
    }
    Path named = directory != null ? directory : parameter;
    return named != null ? named : DataDirectory.usualPath();
  }

  /** Audits a directory without changing its store, prints the result, and gives the exit code. */
  protected final int verify(DataDirectory data) {
    Audit audit;
    try (Store store = RocksStore.openReadOnly(data.store())) {
      audit = Audit.of(store);
    }
    if (json) {
      out().println(new String(JsonRecords.toBytes(audit), UTF_8));
    } else {
      audit.problems().forEach(problem -> out().println(Text.printable(problem)));
      String summary =
          Text.format(
              "%s holds %s in %s and %s, and %s.",
              data.root(),
              Text.count(audit.items(), "item"),
              Text.count(audit.containers(), "container"),
              Text.count(audit.databases(), "database"),
              audit.problemCount() == 0
                  ? "is sound"
                  : "has " + Text.count(audit.problemCount(), "problem"));
      out().println(Text.printable(summary));
    }
    return audit.problemCount() == 0 ? SUCCESS : FAILURE;
  }
}
