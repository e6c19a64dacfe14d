package io.orrery.cli.backup;

import io.orrery.store.DataDirectory;
import io.orrery.store.RocksStore;
import java.io.IOException;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code orrery verify}. */
@Command(name = "verify", description = "Check a data directory that no server is using.")
public final class VerifyCommand extends DirectoryCommand {
  @Option(
      names = "--salvage",
      description =
          "First give up the writes that follow any damage to the log, so that the store opens."
              + " Use it on a copy.")
  private boolean salvage;

  @Override
  public Integer call() throws IOException {
    try (DataDirectory data = DataDirectory.openExisting(directory())) {
      if (salvage) {
        // The search index may hold writes that the store is about to lose.
        FileUtils.deleteQuietly(data.index().toFile());
        RocksStore.salvage(data.store());
      }
      return verify(data);
    }
  }
}
