package io.orrery.diagnose.logs;

import io.orrery.diagnose.logs.LogOptions.DateOrder;
import io.orrery.diagnose.logs.Numbers.Mark;
import io.orrery.files.Location;
import io.orrery.files.NamedRows;
import io.orrery.files.Problem;
import io.orrery.model.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One export. Its spelling of dates and numbers is looked into only if a cell is ambiguous. */
final class LogFile {
  /** The most rows that the portal has let one export hold, at one time or another. */
  private static final Set<Long> PORTAL_CAPS = Set.of(30_000L, 100_000L, 500_000L);

  private final Path path;
  private final LogOptions options;
  private final Times times = new Times(this::dateOrder);
  private final Numbers numbers = new Numbers(this::markFor);
  private final Set<LogTable> tables = EnumSet.noneOf(LogTable.class);
  private final Set<String> notes = new LinkedHashSet<>();
  private @Nullable Spelling spelling;
  private boolean isJson;
  private boolean pointIsUsual;
  private long rowCount;

  private record Spelling(Set<DateOrder> orders, Set<Mark> marks) {}

  LogFile(Path path, LogOptions options) {
    this.path = path;
    this.options = options;
  }

  Path path() {
    return path;
  }

  /** The tables that it has been seen to hold. */
  Set<LogTable> tables() {
    return tables;
  }

  long rowCount() {
    return rowCount;
  }

  Set<String> notes() {
    return notes;
  }

  void read(BiConsumer<LogTable, LogRow> visitor, Consumer<Problem> problems, LongConsumer progress)
      throws IOException {
    var row = new LogRow(times, numbers);
    rowCount = 0;
    try (NamedRows rows = NamedRows.open(path, options.files(), problems)) {
      for (NamedRows.Row next = rows.next(); next != null; next = rows.next()) {
        row.moveTo(next);
        if (rowCount++ == 0) {
          isJson = next.typed();
          pointIsUsual = rows.separator() != ';';
          checkHeader(row);
        }
        visit(row, next.line(), visitor, problems);
        if (rowCount % 4096 == 0) {
          progress.accept(rows.bytesRead());
        }
      }
    }
    if (PORTAL_CAPS.contains(rowCount)) {
      notes.add(
          Words.format(
              "%s has exactly %,d rows, so the portal may have cut it short. Export a shorter time,"
                  + " or rows summed by the second.",
              path, rowCount));
    }
  }

  private void visit(
      LogRow row, long line, BiConsumer<LogTable, LogRow> visitor, Consumer<Problem> problems)
      throws IOException {
    LogTable table = row.table();
    try {
      if (table != null) {
        tables.add(table);
        visitor.accept(table, row);
      }
    } catch (UnreadableCell e) {
      problems.accept(
          new Problem(new Location(path.toString(), line), String.valueOf(e.getMessage())));
    } catch (UnclearCell e) {
      throw new IOException(new Location(path.toString(), line) + ": " + e.getMessage(), e);
    }
  }

  private void checkHeader(LogRow row) throws IOException {
    if (!row.hasColumn(Column.TIME) || (row.table() == null && !row.hasColumn(Column.TABLE))) {
      throw new IOException(
          Words.format(
              "%s is not an export of Cosmos DB's diagnostic logs. It needs the column TimeGenerated"
                  + " and one of RequestCharge, StatusCode and SizeKb, but has %s.",
              path, String.join(", ", row.header().stream().limit(20).toList())));
    }
    String heading = row.headingOf(Column.TIME);
    if (heading.matches("(?i).*[\\[(](?!UTC[])]).*")) {
      notes.add(
          Words.format(
              "The times under '%s' in %s are shown as written, though marked UTC. Export all files"
                  + " in one time zone.",
              heading, path));
    }
  }

  private Optional<DateOrder> dateOrder() {
    return Optional.ofNullable(options.dateOrder()).or(() -> only(spelling().orders()));
  }

  private Optional<Mark> markFor(String number) {
    if (isJson || options.decimalPoint()) {
      return Optional.of(Mark.POINT);
    }
    if (options.files().decimalComma()) {
      return Optional.of(Mark.COMMA);
    }
    Set<Mark> marks = spelling().marks();
    // Spreadsheets separate cells by semicolons where a point groups thousands.
    boolean usual = marks.isEmpty() && pointIsUsual && number.contains(".");
    return usual ? Optional.of(Mark.POINT) : only(marks);
  }

  private static <T> Optional<T> only(Set<T> seen) {
    return seen.size() == 1 ? seen.stream().findFirst() : Optional.empty();
  }

  /** Reads on until both the order of dates and the decimal mark have shown themselves. */
  private Spelling spelling() {
    if (spelling != null) {
      return spelling;
    }
    var found = new Spelling(new HashSet<>(), new HashSet<>());
    var row = new LogRow(times, numbers);
    String lastDate = "";
    try (NamedRows rows = NamedRows.open(path, options.files(), reportedWhenRead -> {})) {
      for (NamedRows.Row next = rows.next(); next != null; next = rows.next()) {
        row.moveTo(next);
        String date = Times.datePart(row.text(Column.TIME));
        if (!date.equals(lastDate)) {
          lastDate = date;
          Dates.orderShownBy(date).ifPresent(found.orders()::add);
        }
        if (found.marks().isEmpty()) {
          Numbers.markShownBy(row.text(Column.CHARGE)).ifPresent(found.marks()::add);
          Numbers.markShownBy(row.text(Column.SIZE)).ifPresent(found.marks()::add);
        } else if (!found.orders().isEmpty()
            || options.dateOrder() != null
            || date.matches("\\d{4}.*")) {
          break;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    spelling = found;
    return found;
  }
}
