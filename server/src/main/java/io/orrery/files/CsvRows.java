package io.orrery.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table, as text. Titles above the header, blank rows and repeats of the header are
 * passed over; a row that does not fit the header goes to the problem handler.
 */
public final class CsvRows implements Closeable {
  /**
   * A last row that no text can hold. The parser accepts a quote that is never closed; finding this
   * inside a cell shows that one has swallowed the rest of the file.
   */
  private static final String END = "\uDC81";

  /** A row, with a cell for each column. */
  public record Row(long line, List<String> cells) {}

  private final TextFile file;
  private final Consumer<Problem> problems;
  private final @Nullable CsvLayout layout;
  private final List<String> header;
  private final List<String> columns;
  private final boolean padded;
  private Iterator<CsvRecord> records = Collections.emptyIterator();
  private long line;

  CsvRows(TextFile file, ReadOptions options, Consumer<Problem> problems) throws IOException {
    this.file = file;
    this.problems = problems;
    layout = CsvLayout.of(file, options).orElse(null);
    header = layout == null ? List.of() : layout.header().getFields();
    columns = columnNames();
    padded = columns.size() > 1 && !header.get(1).equals(header.get(1).strip());
    if (layout != null) {
      var text = new SequenceReader(file.reader(), new StringReader("\n" + END));
      records = CsvLayout.parser(layout.separator()).ofCsvRecord(text).iterator();
    }
  }

  /**
   * Opens a file and reads its header.
   *
   * @throws IOException with a message for the user, if it is unreadable or ambiguous
   */
  public static CsvRows open(Path path, ReadOptions options, Consumer<Problem> problems)
      throws IOException {
    TextFile file = TextFile.open(path, path.toString(), options.encoding());
    try {
      return new CsvRows(file, options, problems);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private List<String> columnNames() throws IOException {
    List<String> names = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String cell : header.subList(0, CsvLayout.width(header))) {
      String name = cell.isBlank() ? "column" + (names.size() + 1) : cell.strip();
      if (TextFile.hasUndecodable(name)) {
        throw new IOException(at(headerLine()) + ": " + TextFile.UNDECODABLE_REASON);
      }
      if (!seen.add(name)) {
        throw new IOException(at(headerLine()) + ": Two columns are named '" + name + "'.");
      }
      names.add(name);
    }
    return List.copyOf(names);
  }

  /** The names in the header. A column without one is named by its place, as in column3. */
  public List<String> columns() {
    return columns;
  }

  /** The index of the column with this name, or else with this name in another letter case. */
  public OptionalInt column(String name) {
    return columns.contains(name)
        ? OptionalInt.of(columns.indexOf(name))
        : IntStream.range(0, columns.size())
            .filter(index -> columns.get(index).equalsIgnoreCase(name))
            .findFirst();
  }

  public char separator() {
    return layout == null ? ',' : layout.separator();
  }

  /** A sentence for the user if text above the header was passed over. */
  public Optional<String> titleNotice() {
    return layout != null && layout.hasTitle()
        ? Optional.of(at(headerLine()) + ": Took this for the header, and skipped what is above.")
        : Optional.empty();
  }

  /** The bytes taken so far from the file as it is on disk. */
  public long bytesRead() {
    return file.bytesRead();
  }

  public Location at(long lineNumber) {
    return new Location(file.name(), lineNumber);
  }

  private long headerLine() {
    return layout == null ? 0 : layout.headerLine();
  }

  /** The next row, or null at the end. */
  public @Nullable Row next() {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        line = record.getStartingLineNumber();
        List<String> cells = record.getFields();
        if (line > headerLine() && isData(cells) && isSound(cells)) {
          List<String> used = cells.subList(0, columns.size());
          return new Row(line, padded ? used.stream().map(String::strip).toList() : used);
        }
      }
    } catch (CsvParseException e) {
      problems.accept(
          new Problem(
              at(line + 1),
              "A quote is out of place in the row that starts here or next. Double any quote"
                  + " inside a quoted cell. The rest of the file was not read."));
    } catch (UncheckedIOException e) {
      problems.accept(file.unreadableFrom(line + 1, e.getCause() == null ? e : e.getCause()));
    }
    records = Collections.emptyIterator();
    return null;
  }

  private boolean isData(List<String> cells) {
    boolean repeatsHeader = columns.size() > 1 && cells.equals(header);
    return CsvLayout.width(cells) > 0 && !repeatsHeader && !cells.get(0).equals(END);
  }

  private boolean isSound(List<String> cells) {
    String fault = faultIn(cells);
    if (fault != null) {
      problems.accept(new Problem(at(line), fault));
    }
    return fault == null;
  }

  private @Nullable String faultIn(List<String> cells) {
    if (cells.get(cells.size() - 1).endsWith("\n" + END)) {
      return "A quote in this row is never closed. The rest of the file was not read.";
    }
    if (!CsvLayout.fits(cells, columns.size())) {
      return "The header has " + columns.size() + " cells, but this row has " + cells.size() + ".";
    }
    for (String cell : cells) {
      if (TextFile.hasUndecodable(cell)) {
        return TextFile.UNDECODABLE_REASON;
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
