package io.orrery.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.sql.syntax.Printer;
import io.orrery.sql.syntax.QueryParser;
import io.orrery.testing.SharedFiles;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What the tests over Microsoft's recorded cases share. */
final class Recorded {
  private Recorded() {}

  static Stream<DynamicTest> each(String file, Consumer<JsonObject> check) {
    return SharedFiles.jsonLines("vectors/" + file).stream()
        .map(row -> dynamicTest(row.requiredString("id"), () -> check.accept(row)));
  }

  static String reprint(String query) {
    return Printer.print(QueryParser.parse(query));
  }

  /** Orrery stops at the first error, which must be one of those recorded. */
  static void assertRefused(String query, List<JsonObject> errors, Runnable attempt) {
    CharSequence[] signs = errors.stream().map(Recorded::signOf).toArray(CharSequence[]::new);
    assertThatThrownBy(attempt::run, "%s", query)
        .as(query)
        .isInstanceOf(RequestException.class)
        .message()
        .containsAnyOf(signs);
  }

  private static String signOf(JsonObject error) {
    JsonValue code = error.get("code");
    return code instanceof JsonString text ? text.value() : error.requiredString("message");
  }
}
