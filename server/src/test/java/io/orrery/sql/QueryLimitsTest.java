package io.orrery.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Headers;
import io.orrery.testing.TestServer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that would take a server's stack, memory or time get a 400, and large fair ones run. */
class QueryLimitsTest {
  private static TestServer server;
  private static ContainerClient container;

  @BeforeAll
  static void start() {
    server = new TestServer();
    container = server.newContainer("/id");
    server
        .create(
            container,
            TestServer.json(
                "{'id':'a','n':49999,'list':[%s],'text':'%s'}",
                series(1000, "%d", ","), "a".repeat(1_000_000)))
        .orThrow();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static String series(int count, String template, String separator) {
    return IntStream.range(0, count)
        .mapToObj(template::formatted)
        .collect(Collectors.joining(separator));
  }

  private static String nested(String open, String inner, String close, int depth) {
    return open.repeat(depth) + inner + close.repeat(depth);
  }

  private static String joins(int count) {
    return " FROM c " + series(count, "JOIN x%d IN c.list", " ");
  }

  private static String doubling(String seed, String template) {
    String expression = seed;
    for (int i = 0; i < 28; i++) {
      expression = "(SELECT VALUE %s FROM (SELECT VALUE %s) x)".formatted(template, expression);
    }
    return expression;
  }

  static Stream<Arguments> refused() {
    String work = "too much work";
    return Stream.of(
        Arguments.of("brackets", nested("(", "1", ")", 50_000), "nested more than"),
        Arguments.of("arrays", nested("[", "1", "]", 50_000), "nested more than"),
        Arguments.of("subqueries", nested("(SELECT VALUE ", "1", ")", 5_000), "nested more than"),
        Arguments.of("negations", "NOT ".repeat(50_000) + "true", "nested more than"),
        Arguments.of("sums", "1" + "+1".repeat(50_000), "nested more than"),
        Arguments.of("steps", "1 FROM c" + ".a".repeat(50_000), "nested more than"),
        Arguments.of("conditions", "false ? 1 : ".repeat(20_000) + "2", "nested more than"),
        Arguments.of("text", "'" + "x".repeat(600_000) + "'", "512 KB"),
        Arguments.of("eleven joins", "1" + joins(11), "at most 10 JOINs"),
        Arguments.of("exploding joins", "COUNT(1)" + joins(10), work),
        Arguments.of("long comparisons", "COUNTIF(c.text < c.text)" + joins(2), work),
        Arguments.of("long searches", "CONTAINS(c.text, LEFT(c.text, 400000) || 'b') FROM c", work),
        Arguments.of("backtracking", "RegexMatch(LEFT(c.text, 99), '(.*a){30}b') FROM c", work),
        Arguments.of("empty choices", "RegexMatch('', '" + "(|)".repeat(60) + "(?!)')", work),
        Arguments.of("empty repeats", "RegexMatch('', '((^{60000}){60000}){60000}')", work),
        Arguments.of("deep matching", "RegexMatch(c.text, '(a|b)*c') FROM c", "repeats a group"),
        Arguments.of("long patterns", "c.id LIKE c.text FROM c", "at most 32768"),
        Arguments.of("doubled strings", doubling("'ab'", "x || x"), "larger than"),
        Arguments.of("doubled arrays", doubling("1", "[x, x]"), work),
        Arguments.of("replacing", "REPLACE(c.text, 'a', c.text) FROM c", "larger than"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void refused(String name, String query, String message) {
    assertThatThrownBy(() -> run(query))
        .isInstanceOfSatisfying(
            ClientException.class,
            failure -> assertThat(failure.reply().orElseThrow().status()).isEqualTo(400))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT DISTINCT VALUE x FROM c JOIN x IN c.list ORDER BY c.text",
        "SELECT DISTINCT VALUE LENGTH(MAX(c.text)) FROM c JOIN x IN c.list GROUP BY x"
      })
  void sortKeysAndExtremesCountAsRowsHeld(String query) {
    assertThatThrownBy(() -> container.query(query, new Headers()).documents())
        .hasMessageContaining("rows in memory");
  }

  static Stream<Arguments> answered() {
    return Stream.of(
        Arguments.of("brackets", nested("(", "1", ")", 250)),
        Arguments.of("subqueries", nested("(SELECT VALUE ", "1", ")", 50)),
        Arguments.of("IN", "1 FROM c WHERE c.n IN (" + series(50_000, "%d", ",") + ")"),
        Arguments.of("keys", "1 FROM c WHERE c.id IN ('a'," + series(20_000, "'%d'", ",") + ")"),
        Arguments.of("OR", "1 FROM c WHERE " + series(5_000, "c.n=4%d", " OR ") + " OR c.n>0"),
        Arguments.of("a million rows", "COUNT(1) / 1e6" + joins(2)),
        Arguments.of("a page of endless rows", "1" + joins(10) + " OFFSET 0 LIMIT 1"),
        Arguments.of("LIKE", "1 FROM c WHERE c.text NOT LIKE '" + "%a".repeat(50) + "%b'"),
        Arguments.of("a long match", "1 FROM c WHERE RegexMatch(c.text, '^[a-z]+$')"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void answered(String name, String query) {
    assertThat(run(query)).containsExactly(JsonNumber.of(1));
  }

  private static List<JsonValue> run(String rest) {
    return container.query("SELECT VALUE " + rest, new Headers()).documents();
  }
}
