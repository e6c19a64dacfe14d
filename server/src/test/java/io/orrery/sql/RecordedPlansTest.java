package io.orrery.sql;

import static io.orrery.model.JsonUndefined.UNDEFINED;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.syntax.Select;
import io.orrery.testing.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The plans that Microsoft's own planner made. */
class RecordedPlansTest {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{documentdb-([\\w-]+)}");
  private static final List<String> TEXT_FIELDS =
      List.of("rewrittenQuery", "globalStatisticsQuery");
  private static final List<String> EXPRESSION_FIELDS =
      List.of("orderByExpressions", "groupByExpressions");

  /** Set aside: upstream doubled OFFSET plus LIMIT in 32 bits, and got 18. */
  private static final Set<String> OVERFLOWED = Set.of("OffsetLimit/16", "OffsetLimit/26");

  /**
   * Ranges set aside: these depend on kinds of key that no container can have, which are the old
   * Range kind, or several paths hashed as one.
   */
  private static final Pattern RETIRED_KEYS =
      Pattern.compile("MultipleKeys/0|RangePartitionKey/([4-9]|11)");

  @TestFactory
  Stream<DynamicTest> plansAgree() {
    return Recorded.each("query-plans.jsonl", RecordedPlansTest::check);
  }

  private static void check(JsonObject row) {
    String text = row.requiredString("query");
    JsonObject error = row.object("error").orElse(null);
    if (error != null && error.get("sdkError").isDefined()) {
      // The server plans these, and the SDK then refuses a count that does not fit its integers.
      assertThat(bind(row).plan(keyOf(row), null).toString()).contains("2147483648");
    } else if (error != null) {
      List<JsonObject> errors = new ArrayList<>(error.objects("errors"));
      error.array("Errors").forEach(message -> errors.add(JsonObject.of("message", message)));
      Recorded.assertRefused(text, errors, () -> bind(row).plan(keyOf(row), null));
    } else if (OVERFLOWED.contains(row.requiredString("id"))) {
      assertThat(bind(row).plan(keyOf(row), null).toString()).contains("LIMIT " + Select.Count.MAX);
    } else {
      JsonObject expected = row.object("plan").orElseThrow();
      JsonObject plan = bind(row).plan(keyOf(row), null);
      for (String part : List.of("queryInfo", "hybridSearchQueryInfo")) {
        expected.object(part).ifPresent(info -> compare(text, plan.get(part), info));
      }
      if (!RETIRED_KEYS.matcher(row.requiredString("id")).matches()) {
        checkRanges(row, plan.objects("queryRanges"), expected.objects("keyRanges"));
      }
    }
  }

  private static BoundQuery bind(JsonObject row) {
    String description = row.requiredString("description");
    String function =
        description.startsWith("Euclidean")
            ? "euclidean"
            : description.startsWith("Dot") ? "dotproduct" : "cosine";
    JsonObject container =
        TestServer.json(
            """
            {'geospatialConfig': {'type': '%s'}, 'vectorEmbeddingPolicy': {'vectorEmbeddings':
              [{'path': '/embedding', 'dimensions': 8, 'distanceFunction': '%s'}]}}
            """,
            row.string("geospatialType").orElse("Geography"), function);
    return BoundQuery.of(SqlQuery.fromJson(row), QuerySchema.of(container));
  }

  /** Rows with no key get one that no query names; those of the old kinds become hierarchical. */
  private static KeyDefinition keyOf(JsonObject row) {
    List<String> paths = row.object("partitionKey").orElseThrow().strings("paths");
    return KeyDefinition.of(
        paths.isEmpty()
            ? List.of(PropertyPath.of("_partitionKey"))
            : paths.stream().map(PropertyPath::parse).toList());
  }

  private static void compare(String query, JsonValue actual, JsonObject expected) {
    for (Map.Entry<String, JsonValue> field : expected.members().entrySet()) {
      String name = field.getKey();
      if (name.equals("componentQueryInfos")) {
        compare(query, actual.get(name).get(0), expected.objects(name).get(0));
      } else {
        assertThat(comparable(name, actual.get(name)))
            .as("%s of %s", name, query)
            .isEqualTo(comparable(name, field.getValue()));
      }
    }
  }

  private static Object comparable(String field, JsonValue value) {
    if (TEXT_FIELDS.contains(field)) {
      return normalized("", value);
    }
    return EXPRESSION_FIELDS.contains(field)
        ? ((JsonArray) value)
            .elements().stream().map(each -> normalized("SELECT VALUE ", each)).toList()
        : value;
  }

  private static String normalized(String prefix, JsonValue value) {
    String text =
        PLACEHOLDER
            .matcher(((JsonString) value).value())
            .replaceAll(found -> "@" + found.group(1).replace('-', '_'));
    return text.isEmpty() ? "" : Recorded.reprint(prefix + text);
  }

  private static void checkRanges(
      JsonObject row, List<JsonObject> actual, List<JsonObject> recorded) {
    assertThat(actual)
        .as("ranges of %s: %s", row.requiredString("query"), recorded)
        .containsExactlyInAnyOrderElementsOf(
            recorded.stream().map(range -> hashed(keyOf(row), range)).toList());
  }

  private static JsonObject hashed(KeyDefinition key, JsonObject range) {
    return range.toBuilder()
        .put("min", hash(key, range.get("min")))
        .put("max", hash(key, range.get("max")))
        .build();
  }

  private static String hash(KeyDefinition key, JsonValue bound) {
    if (!(bound instanceof JsonArray values)) {
      return "FF";
    }
    List<JsonValue> levels =
        values.elements().stream().map(value -> value.isPrimitive() ? value : UNDEFINED).toList();
    return levels.isEmpty() ? "" : key.intervalOf(new PartitionKey(levels)).min().toString();
  }
}
