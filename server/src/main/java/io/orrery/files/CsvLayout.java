package io.orrery.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How a table is laid out, inferred from its first rows. The separator is the one that gives most
 * rows the header's number of cells; the header is the first row as wide as a typical one, and
 * anything above it is a title.
 *
 * @param agreeingRows how many sampled rows have the header's number of cells
 */
record CsvLayout(char separator, CsvRecord header, boolean hasTitle, long agreeingRows) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int SAMPLE_ROWS = 200;
  private static final Pattern NUMBER = Pattern.compile("\\s*-?\\d+([.,]\\d+)?\\s*");

  /** Excel's hint, on a line of its own above the table. */
  private static final Pattern SEPARATOR_HINT = Pattern.compile("\"?sep=.\"?\\R");

  private static final Comparator<CsvLayout> BEST_FIRST =
      Comparator.comparingLong(CsvLayout::agreeingRows)
          .thenComparingInt(layout -> width(layout.header().getFields()))
          .reversed();

  static CsvReader.CsvReaderBuilder parser(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowExtraFields(true)
        .allowMissingFields(true);
  }

  /** The layout of a file, which has none if it is blank. */
  static Optional<CsvLayout> of(TextFile file, ReadOptions options) throws IOException {
    List<Character> separators = SEPARATORS;
    if (options.separator() != null) {
      separators = List.of(options.separator());
    } else if (SEPARATOR_HINT.matcher(file.head()).lookingAt()) {
      separators = List.of(file.head().charAt(file.head().indexOf('=') + 1));
    }
    List<CsvLayout> all = new ArrayList<>();
    for (char separator : separators) {
      with(separator, sample(file, separator), options).ifPresent(all::add);
    }
    if (all.isEmpty()) {
      if (file.head().isBlank()) {
        return Optional.empty();
      }
      throw new IOException(file.name() + " has no header row that names its columns.");
    }
    CsvLayout layout = choose(all, file);
    if (options.headerLine() == null && hasNumber(layout.header())) {
      throw new IOException(
          new Location(file.name(), layout.headerLine())
              + ": This row should name the columns, but holds numbers. Add a header row, or give"
              + " its line with --header-line.");
    }
    return Optional.of(layout);
  }

  long headerLine() {
    return header.getStartingLineNumber();
  }

  private static CsvLayout choose(List<CsvLayout> all, TextFile file) throws IOException {
    List<CsvLayout> tables = all.stream().filter(CsvLayout::isTable).sorted(BEST_FIRST).toList();
    if (tables.size() > 1 && BEST_FIRST.compare(tables.get(0), tables.get(1)) == 0) {
      throw new IOException(
          "The cells of %s could be separated by '%c' or by '%c'. Choose with --separator."
              .formatted(file.name(), tables.get(0).separator(), tables.get(1).separator()));
    }
    return tables.isEmpty() ? all.get(0) : tables.get(0);
  }

  /** Whether the separator makes columns, and does not merely occur in one stray row. */
  private boolean isTable() {
    return header.getFieldCount() > 1 && (agreeingRows > 1 || !hasTitle);
  }

  private static List<CsvRecord> sample(TextFile file, char separator) throws IOException {
    List<CsvRecord> rows = new ArrayList<>();
    try (CsvReader<CsvRecord> reader = parser(separator).ofCsvRecord(file.head())) {
      reader.stream()
          .filter(row -> width(row.getFields()) > 0)
          .limit(SAMPLE_ROWS)
          .forEachOrdered(rows::add);
    } catch (CsvParseException misplacedQuote) {
      return rows;
    }
    boolean lastMayBeCut = file.isLongerThanHead() && rows.size() > 1;
    return lastMayBeCut ? rows.subList(0, rows.size() - 1) : rows;
  }

  private static Optional<CsvLayout> with(char separator, List<CsvRecord> rows, ReadOptions given) {
    Integer line = given.headerLine();
    Optional<CsvRecord> header =
        line == null
            ? findHeader(rows)
            : rows.stream().filter(row -> row.getStartingLineNumber() == line).findFirst();
    return header.map(
        found -> {
          int index = rows.indexOf(found);
          long agreeing = rows.stream().skip(index).filter(row -> agrees(row, found)).count();
          return new CsvLayout(separator, found, index > 0, agreeing);
        });
  }

  private static boolean agrees(CsvRecord row, CsvRecord header) {
    return fits(row.getFields(), width(header.getFields()));
  }

  /** Whether a row has a cell for each column, and nothing in any further cells. */
  static boolean fits(List<String> cells, int columns) {
    return cells.size() == columns || (cells.size() > columns && width(cells) <= columns);
  }

  private static Optional<CsvRecord> findHeader(List<CsvRecord> rows) {
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    int[] widths = rows.stream().mapToInt(row -> width(row.getFields())).toArray();
    // Titles may outnumber the rows of a small table, so the later rows say what is typical.
    int[] later = Arrays.stream(widths, widths.length / 2, widths.length).sorted().toArray();
    int typical = later[(later.length - 1) / 2];
    int index = 0;
    while (widths[index] < typical) {
      index++;
    }
    // Data under a header that is too short must not pass for a header under a title.
    boolean isData = index > 0 && widths[index - 1] > 1 && hasNumber(rows.get(index));
    return Optional.of(rows.get(isData ? index - 1 : index));
  }

  private static boolean hasNumber(CsvRecord row) {
    return row.getFields().stream().anyMatch(cell -> NUMBER.matcher(cell).matches());
  }

  /** The number of cells up to the last that is not blank. */
  static int width(List<String> cells) {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }
}
