package io.orrery.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.Builtin;
import io.orrery.sql.function.Builtins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Keeps docs/functions.md equal to the registry. Run with {@code -Drewrite=true} to update it. */
class FunctionListTest {
  private static final String INTRODUCTION =
      """
      # Built-in functions

      This page is generated from the function registry by `FunctionListTest`. Names ignore case.
      An argument that is undefined or of another type makes the result undefined, unless its type
      is `any`. `?` marks an optional argument, and `...` repeats the last. See
      [queries](queries.md) for the rules of the language and [search](search.md) for the last three
      families.
      """;

  @Test
  void theDocsListEveryFunction() throws IOException {
    Path page = Path.of(System.getProperty("orrery.root", ".."), "docs/functions.md");
    if (Boolean.getBoolean("rewrite")) {
      Files.writeString(page, generated());
    }
    assertThat(Files.readString(page)).isEqualToNormalizingNewlines(generated());
  }

  private static String generated() {
    var page = new StringBuilder(INTRODUCTION).append("\n## Aggregates\n\n");
    for (Aggregate aggregate : Aggregate.values()) {
      page.append("- `%s(any)`\n".formatted(aggregate));
    }
    for (Builtin.Family family : Builtin.Family.values()) {
      String title = family.name().replace('_', ' ');
      page.append(
          "\n## %s%s\n\n".formatted(title.charAt(0), title.substring(1).toLowerCase(Locale.ROOT)));
      // Those that start with an underscore are for SDKs and their plans.
      Builtins.all().stream()
          .filter(function -> function.family() == family && !function.name().startsWith("_"))
          .forEach(
              function ->
                  page.append("- `%s%s`\n".formatted(function.name(), function.signature())));
    }
    return page.toString();
  }
}
