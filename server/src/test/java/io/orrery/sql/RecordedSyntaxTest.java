package io.orrery.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import io.orrery.partition.KeyDefinition;
import io.orrery.sql.syntax.QueryParser;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The verdicts that Microsoft recorded: of its own parser, and of its emulator on LINQ's SQL. */
class RecordedSyntaxTest {
  /**
   * Set aside: these rows have TOP, OFFSET or ORDER BY in a subquery but no recorded error, while
   * every such row in the other suites is refused. They are held to the same refusal.
   */
  private static final Set<String> UNRECORDED_REFUSALS =
      IntStream.of(
              6, 7, 9, 10, 11, 12, 13, 14, 16, 18, 20, 22, 23, 25, 27, 28, 29, 30, 32, 33, 34, 35,
              37, 38, 39, 40, 43, 44, 45, 47, 48, 49, 50, 52, 53, 56, 58, 59, 60, 62, 63, 64, 65,
              68, 69, 70, 71, 72, 73, 74, 75, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88)
          .mapToObj(row -> "LinqGeneralBaselineTests.TestSkipTake/" + row)
          .collect(Collectors.toSet());

  @TestFactory
  Stream<DynamicTest> parserAgrees() {
    return Recorded.each("sql-syntax.jsonl", RecordedSyntaxTest::checkSyntax);
  }

  private static void checkSyntax(JsonObject row) {
    String text = row.requiredString("text");
    if (!row.get("valid").isTrue()) {
      assertThatThrownBy(() -> QueryParser.parse(text), "%s", text)
          .isInstanceOf(RequestException.class)
          .hasMessageContaining("\"location\"");
      return;
    }
    String printed = Recorded.reprint(text);
    // Upstream's reprint of strings doubles the backslash of an escape, so only the verdict counts.
    if (!row.requiredString("id").startsWith("ScalarExpression.StringLiteral/")) {
      assertThat(printed).as(text).isEqualTo(Recorded.reprint(row.requiredString("normalized")));
    }
    assertThat(Recorded.reprint(printed)).isEqualTo(printed);
  }

  @TestFactory
  Stream<DynamicTest> linqIsAcceptedOrRefusedAsRecorded() {
    return Recorded.each("linq-sql-corpus.jsonl", RecordedSyntaxTest::checkLinq);
  }

  private static void checkLinq(JsonObject row) {
    String sql = row.requiredString("sql");
    QueryParser.parse(sql);
    List<JsonObject> errors = row.objects("serviceErrors");
    if (UNRECORDED_REFUSALS.contains(row.requiredString("id"))) {
      assertThatThrownBy(() -> plan(sql)).hasMessageContaining("is not supported in subqueries");
    } else if (errors.isEmpty()) {
      assertThat(plan(sql).array("queryRanges")).isNotEmpty();
    } else {
      Recorded.assertRefused(sql, errors, () -> plan(sql));
    }
  }

  private static JsonObject plan(String sql) {
    return BoundQuery.of(SqlQuery.of(sql)).plan(KeyDefinition.of(List.of(PropertyPath.ID)), null);
  }
}
