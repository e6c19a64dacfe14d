package io.orrery.cli.backup;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Progress;
import io.orrery.engine.backup.BackupFile;
import io.orrery.store.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code orrery restore}. */
@Command(name = "restore", description = "Make a data directory from a backup, and verify it.")
public final class RestoreCommand extends DirectoryCommand {
  @Parameters(paramLabel = "FILE", description = "The backup.")
  private @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    Path backup = Objects.requireNonNull(file);
    if (Files.isDirectory(backup)) {
      throw new CommandException("%s is a folder. Name a file that 'orrery backup' wrote.", backup);
    }
    try (Progress bar = Progress.ofBytes(err(), "Restoring", Files.size(backup))) {
      BackupFile.restore(backup, directory(), bar::update);
    }
    try (DataDirectory data = DataDirectory.open(directory())) {
      note("Restored. To serve it: orrery serve --data %s", data.root());
      return verify(data);
    }
  }
}
