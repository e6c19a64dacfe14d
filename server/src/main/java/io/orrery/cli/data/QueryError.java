package io.orrery.cli.data;

import io.orrery.cli.common.ErrorPrinter;
import io.orrery.cli.common.Text;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** A fault in a query, between two offsets of its text, which are negative if it has no place. */
record QueryError(String message, int start, int end) {

  /** The errors that the server has written, as JSON, inside an error's message. */
  static List<QueryError> allIn(String message) {
    int open = message.indexOf('{');
    int close = message.lastIndexOf('}');
    if (open < 0 || close < open) {
      return List.of();
    }
    try {
      JsonObject body = Json.parseObject(message.substring(open, close + 1));
      List<QueryError> errors = new ArrayList<>();
      body.objects("errors").forEach(error -> errors.add(fromJson(error)));
      body.strings("Errors").forEach(text -> errors.add(new QueryError(text, -1, -1)));
      return errors;
    } catch (RequestException ordinaryMessage) {
      return List.of();
    }
  }

  private static QueryError fromJson(JsonObject error) {
    JsonObject location = error.object("location").orElse(JsonObject.EMPTY);
    return new QueryError(
        error.requiredString("message"),
        location.integer("start").orElse(-1L).intValue(),
        location.integer("end").orElse(-1L).intValue());
  }

  /** Prints the message, then the line of the query with the fault marked beneath it. */
  void print(PrintWriter err, String sql) {
    if (start < 0 || start > sql.length()) {
      ErrorPrinter.print(err, message);
      return;
    }
    int lineStart = sql.lastIndexOf('\n', start - 1) + 1;
    long lineNumber = 1 + sql.substring(0, lineStart).chars().filter(c -> c == '\n').count();
    String before = shown(sql.substring(lineStart, start));
    String rest = sql.substring(start).lines().findFirst().orElse("");
    String marked = shown(rest.substring(0, Math.max(0, Math.min(end - start, rest.length()))));
    ErrorPrinter.print(
        err, Text.format("%s (line %d, column %d)", message, lineNumber, start - lineStart + 1));
    err.println("  " + before + shown(rest));
    err.println("  " + " ".repeat(width(before)) + "^".repeat(Math.max(1, width(marked))));
  }

  private static String shown(String text) {
    return Text.printable(text.replace('\t', ' '));
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
