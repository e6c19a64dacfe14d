package io.orrery.api.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.IndexingPolicy.SortPath;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Header;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.ItemFilter;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The header that says which indexes a query used, and which excluded ones would have helped. */
final class IndexMetrics {
  private final Set<String> used = new LinkedHashSet<>();
  private final Set<String> wanted = new LinkedHashSet<>();
  private final List<JsonObject> composites = new ArrayList<>();

  private IndexMetrics(BoundQuery query, IndexingPolicy policy) {
    addPaths(query.loads(policy).filter(), used);
    List<SortPath> order = query.sortPaths();
    if (order.size() == 1) {
      used.add(order.get(0).path() + "/?");
    } else if (order.size() > 1) {
      List<String> specs =
          order.stream().map(key -> key.path() + (key.descending() ? " DESC" : " ASC")).toList();
      composites.add(JsonObject.of("IndexSpecs", JsonArray.ofStrings(specs)));
    }
    addPaths(query.loads(IndexingPolicy.DEFAULT).filter(), wanted);
    wanted.removeAll(used);
  }

  static void addIfAsked(Call call, BoundQuery query, Response response) {
    boolean isVersion2 = call.headers().isTrue(Header.POPULATE_INDEX_METRICS_V2);
    if (isVersion2 || call.headers().isTrue(Header.POPULATE_INDEX_METRICS)) {
      var metrics = new IndexMetrics(query, call.container().definition().indexing());
      response.with(Header.INDEX_UTILIZATION, isVersion2 ? metrics.version2() : metrics.version1());
    }
  }

  private static void addPaths(ItemFilter filter, Set<String> paths) {
    if (filter instanceof ItemFilter.Term term) {
      paths.add(term.path() + "/?");
    }
    filter.operands().forEach(operand -> addPaths(operand, paths));
  }

  private String version1() {
    JsonObject json =
        JsonObject.builder()
            .put("UtilizedSingleIndexes", scored(singles(used)))
            .put("PotentialSingleIndexes", scored(singles(wanted)))
            .put("UtilizedCompositeIndexes", scored(composites))
            .put("PotentialCompositeIndexes", JsonArray.EMPTY)
            .build();
    return Base64.getEncoder().encodeToString(Json.toBytes(json));
  }

  private String version2() {
    JsonObject json =
        JsonObject.builder()
            .put(
                "UtilizedIndexes",
                both(JsonArray.copyOf(singles(used)), JsonArray.copyOf(composites)))
            .put("PotentialIndexes", both(scored(singles(wanted)), JsonArray.EMPTY))
            .build();
    return URLEncoder.encode(json.toString(), UTF_8).replace("+", "%20");
  }

  private static JsonObject both(JsonArray singles, JsonArray composites) {
    return JsonObject.builder()
        .put("SingleIndexes", singles)
        .put("CompositeIndexes", composites)
        .build();
  }

  private static List<JsonObject> singles(Set<String> paths) {
    return paths.stream().map(path -> JsonObject.of("IndexSpec", new JsonString(path))).toList();
  }

  private static JsonArray scored(List<JsonObject> indexes) {
    return JsonArray.copyOf(
        indexes.stream()
            .map(
                index ->
                    index.toBuilder()
                        .put("IndexPreciseSet", true)
                        .put("IndexImpactScore", "High")
                        .build())
            .toList());
  }
}
