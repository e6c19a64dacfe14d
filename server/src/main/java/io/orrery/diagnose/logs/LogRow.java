package io.orrery.diagnose.logs;

import io.orrery.files.NamedRows;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The present row of a log. Cells are read on demand, and the object is used again for the next
 * row. A text that the row lacks is empty.
 */
public final class LogRow {
  private static final int THROTTLED = 429;
  private static final int KILOBYTE = 1024;
  private static final List<LogTable> TABLES = List.of(LogTable.values());
  private static final List<String> BUDGETED_TYPES = List.of("", "document", "storedprocedure");

  private static final Pattern ACCOUNT_IN_PATH = Pattern.compile("(?i)/databaseaccounts/([^/]+)");

  private final Times times;
  private final Numbers numbers;
  private List<String> header = List.of();
  private int[][] places = {};
  private List<String> cells = List.of();
  private String lastResourceId = "";
  private String accountInResourceId = "";

  LogRow(Times times, Numbers numbers) {
    this.times = times;
    this.numbers = numbers;
  }

  @SuppressWarnings("ReferenceEquality") // NamedRows keeps the list while the columns stay.
  void moveTo(NamedRows.Row row) {
    if (row.columns() != header) {
      header = row.columns();
      places = Stream.of(Column.values()).map(each -> each.placesIn(header)).toArray(int[][]::new);
    }
    cells = row.cells();
  }

  @SuppressWarnings("EnumOrdinal") // This runs some ten times a row.
  private int[] placesOf(Column column) {
    return places[column.ordinal()];
  }

  String text(Column column) {
    for (int place : placesOf(column)) {
      String cell = cells.get(place).strip();
      if (!cell.isEmpty()) {
        return cell;
      }
    }
    return "";
  }

  boolean hasColumn(Column column) {
    return placesOf(column).length > 0;
  }

  List<String> header() {
    return header;
  }

  String headingOf(Column column) {
    return header.get(placesOf(column)[0]);
  }

  private boolean has(Column column) {
    return !text(column).isEmpty();
  }

  /** The table that the row names or, by its cells, must come from; null for any other. */
  @Nullable LogTable table() {
    String name = text(Column.TABLE);
    for (LogTable table : TABLES) {
      if (table.isNamed(name)) {
        return table;
      }
    }
    if (!name.isEmpty() && !name.equalsIgnoreCase("AzureDiagnostics")) {
      return null;
    }
    if (has(Column.SIZE)) {
      return LogTable.KEY_SIZES;
    }
    if (has(Column.STATUS)) {
      return LogTable.REQUESTS;
    }
    return hasColumn(Column.CHARGE) ? LogTable.CONSUMPTION : null;
  }

  /** Seconds since the epoch. */
  public long second() {
    return times.parse(required(Column.TIME, "TimeGenerated"), true);
  }

  /** As {@link #second()}, where a time to the minute or day will do. */
  public long roughSecond() {
    return times.parse(required(Column.TIME, "TimeGenerated"), false);
  }

  /** The account's name, from its own column or else from the resource id. */
  public String account() {
    String named = text(Column.ACCOUNT);
    if (!named.isEmpty()) {
      return named;
    }
    String resourceId = resourceId();
    if (!resourceId.equals(lastResourceId)) {
      Matcher path = ACCOUNT_IN_PATH.matcher(resourceId);
      accountInResourceId = path.find() ? path.group(1) : "";
      lastResourceId = resourceId;
    }
    return accountInResourceId;
  }

  public String resourceId() {
    return text(Column.RESOURCE_ID);
  }

  public String database() {
    return name(Column.DATABASE);
  }

  public String container() {
    return name(Column.CONTAINER);
  }

  /** Without the apostrophe that keeps a spreadsheet from taking a name for a formula. */
  private String name(Column column) {
    String cell = text(column);
    boolean guarded =
        cell.length() > 1 && cell.charAt(0) == '\'' && "=+-@".indexOf(cell.charAt(1)) >= 0;
    return guarded ? cell.substring(1) : cell;
  }

  public String region() {
    return text(Column.REGION);
  }

  /** The key as it is written; see {@link KeyText}. */
  public String key() {
    String key = text(Column.KEY);
    return key.equals("[]") ? "" : key;
  }

  public boolean hasRange() {
    return has(Column.RANGE);
  }

  public int range() {
    String cell = required(Column.RANGE, "PartitionKeyRangeId");
    double id = numbers.count(cell);
    if (id != (int) id) {
      throw new UnreadableCell(cell, "is not the id of a partition key range.");
    }
    return (int) id;
  }

  /** The physical partition as the table of requests names it, which is not by its range's id. */
  public String partition() {
    return text(Column.PARTITION);
  }

  public String operation() {
    return text(Column.OPERATION);
  }

  public String activity() {
    return text(Column.ACTIVITY);
  }

  public double charge() {
    return numbers.amount(required(Column.CHARGE, "RequestCharge"));
  }

  /** How many requests the row stands for. */
  public double requests() {
    String cell = text(Column.REQUESTS);
    return cell.isEmpty() ? 1 : numbers.count(cell);
  }

  public boolean hasCharge() {
    return has(Column.CHARGE);
  }

  public long sizeBytes() {
    return (long) (numbers.count(required(Column.SIZE, "SizeKb")) * KILOBYTE);
  }

  public boolean isThrottled() {
    return numbers.count(required(Column.STATUS, "StatusCode")) == THROTTLED;
  }

  /** Whether a partition's budget pays for it. Requests for metadata have limits of their own. */
  public boolean isBudgeted() {
    return BUDGETED_TYPES.contains(text(Column.RESOURCE_TYPE).toLowerCase(Locale.ROOT));
  }

  private String required(Column column, String name) {
    String cell = text(column);
    if (cell.isEmpty()) {
      throw new UnreadableCell(name, hasColumn(column) ? "is empty." : "is not among the columns.");
    }
    return cell;
  }
}
