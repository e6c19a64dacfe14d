package io.orrery.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.files.ReadOptions;
import java.nio.charset.Charset;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that settle how a user's file is spelt, which the readers' messages name. */
public final class TableOptions {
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

  @Option(names = "--decimal-comma", description = "CSV: read 1.234,5 as 1234.5.")
  private boolean decimalComma;

  public ReadOptions readOptions() {
    return readOptions(Set.of(), Set.of());
  }

  ReadOptions readOptions(Set<String> textColumns, Set<String> numberColumns) {
    return new ReadOptions(
        encoding, separator, headerLine, textColumns, numberColumns, decimalComma);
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
