package io.orrery.cli.common;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * A table for the terminal, in which users' text is harmless.
 *
 * <pre>{@code
 * var table = new Table().text("Range").number("Items").bar("");
 * table.row("0", 1200, 1200);
 * table.print(out);
 * }</pre>
 */
public final class Table {
  private static final int BAR_CELLS = 20;
  private static final String PARTIAL_BLOCKS = " ▏▎▍▌▋▊▉";

  private enum Kind {
    TEXT,
    NUMBER,
    BAR
  }

  private record Column(String title, Kind kind, double fullBar) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();

  /** Adds a column that is aligned left. */
  public Table text(String title) {
    return add(new Column(title, Kind.TEXT, 0));
  }

  /** Adds a column that is aligned right. Its cells are numbers, or text such as "1.5 MB". */
  public Table number(String title) {
    return add(new Column(title, Kind.NUMBER, 0));
  }

  /** Adds a column that draws its numbers as bars, of which the largest is full. */
  public Table bar(String title) {
    return bar(title, 0);
  }

  /** Adds a column of bars that are full at this value, or at the largest if that is more. */
  public Table bar(String title, double full) {
    return add(new Column(title, Kind.BAR, full));
  }

  private Table add(Column column) {
    columns.add(column);
    return this;
  }

  public Table row(Object... cells) {
    if (cells.length != columns.size()) {
      throw new IllegalArgumentException(cells.length + " cells for " + columns.size());
    }
    rows.add(List.of(cells));
    return this;
  }

  public void print(PrintWriter out) {
    List<List<String>> drawn = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      drawn.add(draw(index));
    }
    for (int row = 0; row <= rows.size(); row++) {
      List<String> line = new ArrayList<>();
      for (List<String> column : drawn) {
        line.add(column.get(row));
      }
      out.println(String.join("  ", line).stripTrailing());
    }
  }

  /** The title and cells of a column, all of one width. */
  private List<String> draw(int index) {
    Column column = columns.get(index);
    List<Object> values = rows.stream().map(row -> row.get(index)).toList();
    List<String> cells = new ArrayList<>(List.of(Text.printable(column.title())));
    if (column.kind() == Kind.BAR) {
      double full = values.stream().mapToDouble(Table::amount).reduce(column.fullBar(), Math::max);
      values.forEach(value -> cells.add(blocks(full > 0 ? amount(value) / full : 0)));
    } else {
      values.forEach(value -> cells.add(written(value, column.kind())));
    }
    int width = cells.stream().mapToInt(Table::width).max().orElseThrow();
    return cells.stream().map(cell -> pad(cell, width, column.kind())).toList();
  }

  private static double amount(Object value) {
    return ((Number) value).doubleValue();
  }

  private static String written(Object value, Kind kind) {
    if (kind == Kind.NUMBER && value instanceof Number) {
      return Text.format(value instanceof Double ? "%,.2f" : "%,d", value);
    }
    return Text.printable(value.toString());
  }

  /** A bar to the nearest eighth of a cell. Anything above zero shows. */
  private static String blocks(double fraction) {
    int eighths = fraction > 0 ? (int) Math.max(1, Math.round(fraction * BAR_CELLS * 8)) : 0;
    return ("█".repeat(eighths / 8) + PARTIAL_BLOCKS.charAt(eighths % 8)).stripTrailing();
  }

  private static String pad(String cell, int width, Kind kind) {
    String spaces = " ".repeat(width - width(cell));
    return kind == Kind.NUMBER ? spaces + cell : cell + spaces;
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
