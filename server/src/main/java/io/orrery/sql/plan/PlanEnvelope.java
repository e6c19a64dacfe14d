package io.orrery.sql.plan;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.sql.analysis.KeyScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a plan of either kind: where the query goes, and whether the client can run it.
 *
 * @param supported the client's comma-separated features, or null to skip that check
 */
public record PlanEnvelope(KeyScope keys, @Nullable String supported) {
  public JsonObject around(QueryPlan plan) {
    JsonObject info = plan.toJson();
    checkFeatures(plan.features());
    return envelope(info, JsonNull.NULL);
  }

  public JsonObject around(HybridPlan hybrid) {
    checkFeatures(hybrid.features());
    return envelope(JsonNull.NULL, hybrid.toJson());
  }

  private JsonObject envelope(JsonValue queryInfo, JsonValue hybridInfo) {
    return JsonObject.builder()
        .put("partitionedQueryExecutionInfoVersion", 2)
        .put("queryInfo", queryInfo)
        .put("queryRanges", queryRanges())
        .put("hybridSearchQueryInfo", hybridInfo)
        .build();
  }

  private void checkFeatures(Set<String> features) {
    if (supported == null) {
      return;
    }
    Set<String> needed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    needed.addAll(features);
    for (String feature : supported.split(",", -1)) {
      needed.remove(feature.strip());
    }
    if (!needed.isEmpty()) {
      throw Failure.BAD_REQUEST.because(
          "Query contains 1 or more unsupported features. Upgrade your SDK to a version that does"
              + " support the requested features: %s.",
          String.join(", ", needed));
    }
  }

  /** A query that can match nothing still goes to one range, where an aggregate gets its row. */
  private JsonArray queryRanges() {
    List<HashInterval> intervals =
        keys.isNothing() ? List.of(HashInterval.point(KeyHash.MIN)) : keys.intervals();
    List<JsonValue> ranges = new ArrayList<>();
    for (HashInterval interval : intervals) {
      boolean point = interval.equals(HashInterval.point(interval.min()));
      ranges.add(
          JsonObject.builder()
              .put("min", interval.min().toString())
              .put("max", (point ? interval.min() : interval.max()).toString())
              .put("isMinInclusive", true)
              .put("isMaxInclusive", point)
              .build());
    }
    return new JsonArray(ranges);
  }
}
