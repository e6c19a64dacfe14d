package io.orrery.cli.backup;

import io.orrery.store.DataDirectory;
import io.orrery.store.RocksStore;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery verify}. */
@Command(name = "verify", description = "Check a data directory that no server is using.")
public final class VerifyCommand extends DirectoryCommand {
  @Parameters(arity = "0..1", paramLabel = "DIR", description = "The same as --data.")
  private @Nullable Path target;

  @Option(
      names = "--salvage",
      description =
          "First give up the writes that follow any damage to the log, so that the store opens."
              + " Use it on a copy.")
  private boolean salvage;

  @Override
  public Integer call() throws IOException {
    try (DataDirectory data = DataDirectory.openExisting(directory(target))) {
      if (salvage) {
        // The search index may hold writes that the store is about to lose.
        FileUtils.deleteQuietly(data.index().toFile());
        RocksStore.salvage(data.store());
      }
      return verify(data);
    }
  }
}
