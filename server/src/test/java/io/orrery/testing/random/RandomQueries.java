package io.orrery.testing.random;

import java.util.List;
import java.util.SplittableRandom;

/** Queries over {@link RandomItems}. */
public final class RandomQueries {
  private final SplittableRandom random;

  /**
   * A query, and how much of its order is promised.
   *
   * @param sortedBy the properties of each result that must come in order; none if it has no order
   * @param isWindow whether it takes only some rows, so that ties decide which
   */
  public record Query(String text, List<String> sortedBy, boolean isWindow) {}

  public RandomQueries(long seed) {
    random = new SplittableRandom(seed);
  }

  public Query next() {
    String where = random.nextInt(6) == 0 ? "" : " WHERE " + condition(2);
    return switch (random.nextInt(10)) {
      case 0, 1 -> windowed(pick("*", "VALUE c.id", "c.id, c.any", "VALUE c.o.x"), "c" + where);
      case 2 -> windowed("c.id, t", "c JOIN t IN c.tags" + where);
      case 3, 4, 5 -> sorted(where);
      case 6, 7 -> whole("SELECT " + aggregates() + " FROM c" + where);
      case 8 -> grouped(where);
      default ->
          whole(
              "SELECT DISTINCT "
                  + pick("VALUE c.any", "c.g, c.s", "VALUE c.text")
                  + " FROM c"
                  + where);
    };
  }

  private Query sorted(String filter) {
    String direction = pick("", " DESC");
    String path = pick("c.n", "c.s", "c.any", "c.text", "c.o.x", "c.id");
    String range =
        "%s %s %s".formatted(path, pick("<", "<=", ">", ">="), RandomItems.scalar(random));
    String where =
        random.nextInt(3) > 0 ? filter : (filter.isEmpty() ? " WHERE " : filter + " AND ") + range;
    return switch (random.nextInt(6)) {
      case 0 ->
          windowed(
              "c.id, c.g, c.n",
              "c" + where + " ORDER BY " + pick("c.g, c.n DESC", "c.g DESC, c.n"),
              "g",
              "n");
      case 1 ->
          windowed(
              "c.id, c.any, c.s",
              "c" + where + " ORDER BY c.any%1$s, c.s%1$s".formatted(direction),
              "any",
              "s");
      case 2 ->
          windowed(
              "c.id, p.w, " + path + " AS v",
              "c JOIN p IN c.parts" + where + " ORDER BY " + path + direction,
              "v");
      case 3 ->
          new Query(
              "SELECT DISTINCT c.s FROM c" + where + " ORDER BY c.s" + direction,
              List.of("s"),
              false);
      default ->
          windowed("c.id, " + path + " AS v", "c" + where + " ORDER BY " + path + direction, "v");
    };
  }

  private Query grouped(String where) {
    String key = pick("c.g", "c.s", "c.o.x", "c.text");
    String aggregate = pick("COUNT(1)", "SUM(c.n)", "MAX(c.s)", "AVG(c.n)");
    return whole("SELECT %s AS v, %s AS a FROM c%s GROUP BY %1$s".formatted(key, aggregate, where));
  }

  private String aggregates() {
    return pick(
        "VALUE COUNT(1)",
        "VALUE SUM(c.n)",
        "VALUE MIN(c.o.x)",
        "VALUE MAX(c.text)",
        "VALUE AVG(c.n)",
        "VALUE SUM(c.n * 2)",
        "COUNT(c.any) AS a, MIN(c.s) AS b, MAX(c.n) AS d");
  }

  private static Query whole(String text) {
    return new Query(text, List.of(), false);
  }

  private Query windowed(String select, String from, String... sortedBy) {
    int choice = random.nextInt(4);
    String top = choice == 0 ? "TOP %d ".formatted(random.nextInt(30)) : "";
    String window =
        choice == 1
            ? " OFFSET %d LIMIT %d".formatted(random.nextInt(20), random.nextInt(1, 30))
            : "";
    return new Query(
        "SELECT " + top + select + " FROM " + from + window, List.of(sortedBy), choice < 2);
  }

  private String condition(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(7)) {
      case 0, 1 -> "(%s AND %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 2, 3 -> "(%s OR %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 4 -> "NOT (%s)".formatted(condition(depth - 1));
      default -> term();
    };
  }

  private String term() {
    String path = pick("c.n", "c.s", "c.any", "c.o.x", "c.text", "c.plain");
    String operator = pick("=", "!=", "<", "<=", ">", ">=");
    String scalar = RandomItems.scalar(random);
    String word = RandomItems.word(random);
    return switch (random.nextInt(13)) {
      case 0 -> "%s IN (%s, %s)".formatted(path, scalar, RandomItems.scalar(random));
      case 1 -> "%s(%s)".formatted(pick("IS_DEFINED", "IS_STRING", "IS_NULL", "IS_ARRAY"), path);
      case 2 -> "STARTSWITH(%s, %s)".formatted(path, pick(word, "'xx'"));
      case 3 -> "ARRAY_CONTAINS(%s, %s)".formatted(pick("c.tags", "c.any"), word);
      case 4 -> "EXISTS(SELECT 1 FROM e IN c.parts WHERE e.w %s %s)".formatted(operator, scalar);
      case 5 -> "c.k IN ('k%d', 'k%d')".formatted(random.nextInt(12), random.nextInt(12));
      case 6 -> "(c.k = 'k%d' AND c.sub = %d)".formatted(random.nextInt(11), random.nextInt(3));
      case 7 -> "c.text %s '%s'".formatted(operator, "x".repeat(random.nextInt(254, 259)));
      case 8 -> "LENGTH(c.s) %s 1".formatted(operator);
      case 9 -> "c.n %s %s".formatted(operator, RandomItems.number(random));
      default -> "%s %s %s".formatted(path, operator, scalar);
    };
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
