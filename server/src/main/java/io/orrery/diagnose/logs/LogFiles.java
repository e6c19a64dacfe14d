package io.orrery.diagnose.logs;

import io.orrery.files.Problem;
import io.orrery.model.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Some exports, which are read twice: whole, and then for the keys of the busy seconds. */
public final class LogFiles {
  private static final int SHOWN_PROBLEMS = 5;

  /** With more of a file unreadable than this, a diagnosis from the rest would mislead. */
  private static final double TOLERABLE_LOSS = 0.05;

  private final List<LogFile> files = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final long totalBytes;

  public LogFiles(List<Path> paths, LogOptions options) throws IOException {
    Set<Path> seen = new HashSet<>();
    long bytes = 0;
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new NoSuchFileException(path.toString());
      }
      if (!Files.isRegularFile(path)) {
        throw new IOException(path + " is not a file. Name saved exports: each is read twice.");
      }
      if (seen.add(path.toRealPath())) {
        files.add(new LogFile(path, options));
        bytes += Files.size(path);
      }
    }
    totalBytes = bytes;
  }

  /** The size of the files on disk. */
  public long totalBytes() {
    return totalBytes;
  }

  /**
   * Reads every row.
   *
   * @param progress hears how many bytes have been read
   * @throws IOException with a message for the user, if a file is unreadable or ambiguous
   */
  public void readAll(BiConsumer<LogTable, LogRow> visitor, LongConsumer progress)
      throws IOException {
    long done = 0;
    for (LogFile file : files) {
      long before = done;
      var skipped = new Skipped();
      file.read(visitor, skipped, bytes -> progress.accept(before + bytes));
      done += Files.size(file.path());
      notes.addAll(file.notes());
      report(file, skipped);
    }
  }

  /** Reads again the rows of one table. Those that cannot be read have been reported already. */
  public void reread(LogTable wanted, Consumer<LogRow> visitor, LongConsumer progress)
      throws IOException {
    BiConsumer<LogTable, LogRow> filter =
        (table, row) -> {
          if (table == wanted) {
            visitor.accept(row);
          }
        };
    long done = 0;
    for (LogFile file : files) {
      long before = done;
      if (file.tables().contains(wanted)) {
        file.read(filter, reported -> {}, bytes -> progress.accept(before + bytes));
      }
      done += Files.size(file.path());
    }
  }

  private void report(LogFile file, Skipped skipped) throws IOException {
    if (skipped.count > 0
        && (file.rowCount() <= 1 || skipped.count > 1 + TOLERABLE_LOSS * file.rowCount())) {
      throw new IOException(
          Words.format(
              "Too much of %s is unreadable (%s). The first fault is at %s",
              file.path(), Words.count(skipped.count, "row"), skipped.first.get(0)));
    }
    skipped.first.forEach(problem -> notes.add("Skipped " + problem));
    if (skipped.count > SHOWN_PROBLEMS) {
      notes.add(Words.format("Skipped %,d rows of %s in all.", skipped.count, file.path()));
    }
    if (file.tables().isEmpty()) {
      notes.add(file.path() + " has no rows of the three log tables that a diagnosis uses.");
    }
  }

  /** What the user should know about how the files were read. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  private static final class Skipped implements Consumer<Problem> {
    private final List<Problem> first = new ArrayList<>();
    private long count;

    @Override
    public void accept(Problem problem) {
      if (count++ < SHOWN_PROBLEMS) {
        first.add(problem);
      }
    }
  }
}
