package io.orrery.cli.advice;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Progress;
import io.orrery.files.FileItem;
import io.orrery.files.ItemFiles;
import io.orrery.files.ItemIds;
import io.orrery.files.Problem;
import io.orrery.model.JsonObject;
import io.orrery.workload.sample.ItemSupply;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** The items of files, as {@code import} would store them. */
final class FileItems implements ItemSupply {
  private final ItemFiles files;
  private final boolean skipBad;
  private final PrintWriter err;
  private int passes;

  FileItems(ItemFiles files, boolean skipBad, PrintWriter err) {
    this.files = files;
    this.skipBad = skipBad;
    this.err = err;
  }

  @Override
  public void forEach(Consumer<JsonObject> visitor) {
    boolean first = passes++ == 0;
    try (Progress bar = Progress.ofBytes(err, first ? "Sampling" : "Reading", files.totalBytes())) {
      files.read(
          new ItemFiles.Visitor() {
            @Override
            public boolean item(FileItem item) {
              visitor.accept(ItemIds.withId(item));
              return true;
            }

            @Override
            public void problem(Problem problem) {
              if (!skipBad) {
                throw new CommandException(
                    "%s To go on without what cannot be read, add --skip-bad.", problem);
              }
              if (first) {
                bar.println(problem.toString());
              }
            }

            @Override
            public void progress(long bytesRead) {
              bar.update(bytesRead);
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
