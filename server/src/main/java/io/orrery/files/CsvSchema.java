package io.orrery.files;

import io.orrery.model.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns rows into items. Columns of one name have one type, in whichever file they are. */
final class CsvSchema {
  private static final Pattern TOTALS_LABEL = Pattern.compile("(?i)((grand )?totals?|sum):?");

  private final ReadOptions options;
  private final List<String> rowNotices = new ArrayList<>();
  private final Map<String, CsvColumn> columnsByName = new LinkedHashMap<>();

  CsvSchema(ReadOptions options) {
    this.options = options;
  }

  /** Reads a whole table, to learn its columns' types. */
  void learn(CsvRows rows) {
    List<CsvColumn> columns = columnsOf(rows);
    CsvRows.Row last = null;
    for (CsvRows.Row row = rows.next(); row != null; row = rows.next()) {
      last = row;
      for (int index = 0; index < columns.size(); index++) {
        String cell = row.cells().get(index);
        if (!cell.isEmpty()) {
          columns.get(index).learn(cell, rows, row.line());
        }
      }
    }
    if (last != null && looksLikeTotals(last.cells())) {
      rowNotices.add(
          rows.at(last.line())
              + ": This looks like a row of totals, and is read as an item. Delete it if it is none.");
    }
  }

  private static boolean looksLikeTotals(List<String> cells) {
    String label = cells.stream().filter(cell -> !cell.isBlank()).findFirst().orElse("");
    return TOTALS_LABEL.matcher(label.strip()).matches();
  }

  private List<CsvColumn> columnsOf(CsvRows rows) {
    List<String> names = new ArrayList<>(rows.columns());
    rows.column("id").ifPresent(index -> names.set(index, "id"));
    return names.stream()
        .map(name -> columnsByName.computeIfAbsent(name, unused -> new CsvColumn(name, options)))
        .toList();
  }

  boolean hasColumn(String name) {
    return columnsByName.keySet().stream().anyMatch(name::equalsIgnoreCase);
  }

  /** What the user should know about doubtful rows and the types that were chosen. */
  List<String> notices() {
    List<String> notices = new ArrayList<>(rowNotices);
    List<String> typed = new ArrayList<>();
    for (CsvColumn column : columnsByName.values()) {
      column.notice().ifPresent(notices::add);
      if (column.type() != CsvColumn.Type.TEXT) {
        typed.add(column.name());
      }
    }
    if (!typed.isEmpty()) {
      notices.add(
          "Read as numbers or booleans: " + String.join(", ", typed) + ". --text prevents that.");
    }
    return notices;
  }

  ItemSource items(CsvRows rows, Consumer<Problem> problems) {
    return new Items(rows, columnsOf(rows), problems);
  }

  private static final class Items implements ItemSource {
    private final CsvRows rows;
    private final List<CsvColumn> columns;
    private final Consumer<Problem> problems;
    private long line;

    Items(CsvRows rows, List<CsvColumn> columns, Consumer<Problem> problems) {
      this.rows = rows;
      this.columns = columns;
      this.problems = problems;
    }

    @Override
    public Location location() {
      return rows.at(line);
    }

    @Override
    public @Nullable JsonObject next() {
      for (CsvRows.Row row = rows.next(); row != null; row = rows.next()) {
        line = row.line();
        JsonObject item = toItem(row.cells());
        if (item != null) {
          return item;
        }
      }
      return null;
    }

    private @Nullable JsonObject toItem(List<String> cells) {
      JsonObject.Builder item = JsonObject.builder();
      for (int index = 0; index < columns.size(); index++) {
        CsvColumn column = columns.get(index);
        String cell = cells.get(index);
        try {
          if (!cell.isEmpty()) {
            item.put(column.name(), column.valueOf(cell));
          }
        } catch (NumberFormatException e) {
          String reason = "'%s' in the column '%s' is no number.".formatted(cell, column.name());
          problems.accept(new Problem(location(), reason));
          return null;
        }
      }
      return item.build();
    }
  }
}
