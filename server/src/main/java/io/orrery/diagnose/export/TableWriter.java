package io.orrery.diagnose.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one file, as CSV or as a JSON array. */
final class TableWriter implements Closeable {
  private final List<String> columns;
  private final Writer out;
  private final @Nullable CsvWriter csv;
  private String separator = "\n";

  TableWriter(Path file, List<String> columns, boolean json) throws IOException {
    this.columns = columns;
    out = Files.newBufferedWriter(file);
    csv = json ? null : CsvWriter.builder().build(out).writeRecord(columns);
    if (json) {
      out.write('[');
    }
  }

  /** Writes a row. A column that it lacks stays empty. */
  void write(JsonObject row) throws IOException {
    if (csv != null) {
      csv.writeRecord(columns.stream().map(name -> cell(row.get(name))).toList());
    } else {
      out.write(separator + row);
      separator = ",\n";
    }
  }

  /** A spreadsheet would take some text for a formula, and an apostrophe prevents that. */
  private static String cell(JsonValue value) {
    if (value instanceof JsonString string) {
      String text = string.value();
      return !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }
    return value.isDefined() ? value.toString() : "";
  }

  @Override
  public void close() throws IOException {
    if (csv != null) {
      csv.close();
    } else {
      out.write("\n]\n");
      out.close();
    }
  }
}
