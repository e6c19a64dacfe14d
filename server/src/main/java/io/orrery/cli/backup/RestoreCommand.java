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
  @Parameters(index = "0", paramLabel = "FILE", description = "The backup.")
  private @Nullable Path file;

  @Parameters(index = "1", arity = "0..1", paramLabel = "DIR", description = "The same as --data.")
  private @Nullable Path target;

  @Override
  public Integer call() throws IOException {
    Path backup = Objects.requireNonNull(file);
    if (Files.isDirectory(backup)) {
      throw new CommandException("%s is a folder. Name a file that 'orrery backup' wrote.", backup);
    }
    try (Progress bar = Progress.ofBytes(err(), "Restoring", Files.size(backup))) {
      BackupFile.restore(backup, directory(target), bar::update);
    }
    try (DataDirectory data = DataDirectory.open(directory(target))) {
      note("Restored. To serve it: orrery serve --data %s", data.root());
      return verify(data);
    }
  }
}
