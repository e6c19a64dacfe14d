package io.orrery.cli.common;

import io.orrery.files.ItemFiles;
import io.orrery.files.ReadOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of commands that read users' files, which the readers' messages name. */
public final class FileOptions {
  @Mixin private TableOptions tables = new TableOptions();

  @Option(
      names = "--text",
      paramLabel = "COLUMN",
      split = ",",
      description = "CSV: columns to keep as text, or '*' for all.")
  private Set<String> textColumns = new HashSet<>();

  @Option(
      names = "--number",
      paramLabel = "COLUMN",
      split = ",",
      description = "CSV: columns to read as numbers, even if 007 becomes 7.")
  private Set<String> numberColumns = new HashSet<>();

  public ReadOptions readOptions() {
    return tables.readOptions(textColumns, numberColumns);
  }

  /** Opens files of items, and tells the user what was inferred about them. */
  public ItemFiles open(List<Path> paths, PrintWriter err) throws IOException {
    ItemFiles files = ItemFiles.open(paths, readOptions());
    files.notices().forEach(notice -> err.println(Text.printable(notice)));
    return files;
  }
}
