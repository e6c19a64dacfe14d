package io.orrery.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.files.ItemFiles;
import io.orrery.files.ReadOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of commands that read users' files, which the readers' messages name. */
public final class FileOptions {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of files without a byte order mark. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      converter = Separator.class,
      description = "CSV: what separates cells, or 'tab'. Default: inferred.")
  private @Nullable Character separator;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description = "CSV: the line that names the columns. Default: inferred.")
  private @Nullable Integer headerLine;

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

  @Option(names = "--decimal-comma", description = "CSV: read 1.234,5 as 1234.5.")
  private boolean decimalComma;

  public ReadOptions readOptions() {
    return new ReadOptions(
        encoding, separator, headerLine, textColumns, numberColumns, decimalComma);
  }

  /** Opens files of items, and tells the user what was inferred about them. */
  public ItemFiles open(List<Path> paths, PrintWriter err) throws IOException {
    ItemFiles files = ItemFiles.open(paths, readOptions());
    files.notices().forEach(notice -> err.println(Text.printable(notice)));
    return files;
  }

  static final class Separator implements ITypeConverter<Character> {
    @Override
    public Character convert(String text) {
      if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
        return '\t';
      }
      if (!text.matches("[^\"\\r\\n]")) {
        throw new TypeConversionException("a separator is one character, or 'tab'");
      }
      return text.charAt(0);
    }
  }
}
