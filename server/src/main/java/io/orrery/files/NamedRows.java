package io.orrery.files;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that was saved as CSV or as JSON, with cells found by the name of their
 * column. In JSON a row is an object. Azure Monitor's wrappings are undone: a nested {@code
 * properties} object, a list of {@code records}, and the {@code tables} of its query API.
 */
public final class NamedRows implements Closeable {
  /**
   * A row.
   *
   * @param columns the same list, not merely an equal one, for as long as the columns stay the same
   * @param typed whether it came from JSON, where a number has one spelling
   */
  public record Row(long line, List<String> columns, List<String> cells, boolean typed) {}

  private final TextFile file;
  private final @Nullable CsvRows table;
  private final @Nullable JsonItems objects;
  private final Deque<Row> unwrapped = new ArrayDeque<>();
  private List<String> lastColumns = List.of();

  private NamedRows(TextFile file, ReadOptions options, Consumer<Problem> problems)
      throws IOException {
    this.file = file;
    table = ItemFiles.isTable(file) ? new CsvRows(file, options, problems) : null;
    objects = table == null ? new JsonItems(file, problems) : null;
  }

  /**
   * Opens a file.
   *
   * @throws IOException with a message for the user, if it is unreadable or ambiguous
   */
  public static NamedRows open(Path path, ReadOptions options, Consumer<Problem> problems)
      throws IOException {
    TextFile file = TextFile.open(path, path.toString(), options.encoding());
    try {
      return new NamedRows(file, options, problems);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** The next row, or null at the end. */
  public @Nullable Row next() {
    if (table != null) {
      CsvRows.Row row = table.next();
      return row == null ? null : new Row(row.line(), table.columns(), row.cells(), false);
    }
    while (unwrapped.isEmpty() && objects != null) {
      JsonObject object = objects.next();
      if (object == null) {
        break;
      }
      unwrap(object, objects.location().line());
    }
    return unwrapped.poll();
  }

  private void unwrap(JsonValue value, long line) {
    if (value.get("records") instanceof JsonArray records) {
      records.elements().forEach(record -> unwrap(record, line));
    } else if (value.get("tables") instanceof JsonArray tables) {
      tables.elements().forEach(each -> addTable(each, line));
    } else if (value instanceof JsonObject object) {
      Map<String, JsonValue> members = object.members();
      if (object.get("properties") instanceof JsonObject properties) {
        members = object.toBuilder().remove("properties").putAll(properties).build().members();
      }
      add(line, new ArrayList<>(members.keySet()), members.values());
    }
  }

  private void addTable(JsonValue json, long line) {
    if (json.get("columns") instanceof JsonArray columns
        && json.get("rows") instanceof JsonArray rows) {
      List<String> names = columns.elements().stream().map(each -> text(each.get("name"))).toList();
      for (JsonValue row : rows.elements()) {
        add(line, names, IntStream.range(0, names.size()).mapToObj(row::get).toList());
      }
    }
  }

  private void add(long line, List<String> columns, Collection<JsonValue> values) {
    if (!columns.equals(lastColumns)) {
      lastColumns = columns;
    }
    List<String> cells = new ArrayList<>(values.size());
    values.forEach(value -> cells.add(text(value)));
    unwrapped.add(new Row(line, lastColumns, cells, true));
  }

  private static String text(JsonValue value) {
    if (value instanceof JsonString string) {
      return string.value();
    }
    if (value instanceof JsonNumber number) {
      return number.isLong() ? Long.toString(number.longValue()) : Double.toString(number.value());
    }
    return value.isDefined() && value != JsonNull.NULL ? value.toString() : "";
  }

  /** What separates cells; a comma for JSON. */
  public char separator() {
    return table == null ? ',' : table.separator();
  }

  /** The bytes taken so far from the file as it is on disk. */
  public long bytesRead() {
    return file.bytesRead();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
