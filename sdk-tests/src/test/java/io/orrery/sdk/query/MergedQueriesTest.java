package io.orrery.sdk.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedResponse;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.RawReply;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import io.orrery.testing.random.RandomItems;
import io.orrery.testing.random.RandomQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** The Java SDK, merging seven ranges' answers, ends with what the server makes of the query. */
class MergedQueriesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @SdkTest
  void theSdkAndTheServerAgree(Sdk sdk) throws JsonProcessingException {
    long seed = sdk.mode().ordinal() + Long.getLong("seed", 0);
    CosmosContainer container = filled(sdk, seed);
    var queries = new RandomQueries(seed);
    var random = new SplittableRandom(seed);

    for (int i = 0; i < Integer.getInteger("queries", 60); i++) {
      RandomQueries.Query query = queries.next();
      List<JsonNode> expected = fromServer(sdk, container, query.text());
      if (query.text().contains("GROUP BY")) {
        // The SDK leaves out a group's value if it is null.
        expected.stream()
            .filter(JsonNode::isObject)
            .forEach(row -> row.properties().removeIf(member -> member.getValue().isNull()));
      }
      List<JsonNode> merged = new ArrayList<>();
      for (FeedResponse<JsonNode> page :
          container
              .queryItems(query.text(), new CosmosQueryRequestOptions(), JsonNode.class)
              .iterableByPage(random.nextBoolean() ? 7 : 100)) {
        merged.addAll(page.getResults());
      }
      if (expected.isEmpty() && query.text().matches("SELECT VALUE (AVG|MIN|MAX).*")) {
        // The SDK makes a null of an aggregate that is undefined.
        merged.removeIf(row -> row == null || row.isNull());
      }
      check(query, merged, expected);
    }
  }

  @SdkTest
  void aSortedQueryResumesFromEachPagesToken(Sdk sdk) throws JsonProcessingException {
    CosmosContainer container = filled(sdk, 5);
    for (String order : List.of("c.n", "c.s DESC", "c.g, c.n DESC")) {
      String sql = "SELECT c.id, c.g, c.n, c.s FROM c ORDER BY " + order;
      List<JsonNode> resumed = new ArrayList<>();
      String token = null;
      do {
        FeedResponse<JsonNode> page =
            container
                .queryItems(sql, new CosmosQueryRequestOptions(), JsonNode.class)
                .iterableByPage(token, 9)
                .iterator()
                .next();
        resumed.addAll(page.getResults());
        token = page.getContinuationToken();
      } while (token != null);

      assertThat(resumed).as(sql).hasSize(80).isEqualTo(Sdk.query(container, sql, JsonNode.class));
    }
  }

  @SdkTest
  void aSortedTopZeroIsEmpty(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/id", 20_000);
    container.createItem(Sdk.json("{'id':'a'}"));

    assertThat(Sdk.query(container, "SELECT TOP 0 * FROM c ORDER BY c.id", JsonNode.class))
        .isEmpty();
  }

  @SdkTest
  void metricsTellWhatWasLoadedAndWhichIndexIsMissing(Sdk sdk) throws JsonProcessingException {
    var options =
        new CosmosQueryRequestOptions().setQueryMetricsEnabled(true).setIndexMetricsEnabled(true);
    String sql = "SELECT * FROM c WHERE c.k = 'k1' AND c.plain >= 0";
    FeedResponse<JsonNode> page =
        filled(sdk, 6).queryItems(sql, options, JsonNode.class).iterableByPage().iterator().next();

    assertThat(page.getResults()).hasSize(8);
    assertThat(page.getCosmosDiagnostics().toString())
        .containsPattern("(?i)retrieved ?document ?count\\W+8\\b");
    assertThat(page.getCosmosDiagnostics().toString()).contains("/k/?", "/plain/?");
  }

  private static CosmosContainer filled(Sdk sdk, long seed) throws JsonProcessingException {
    String name = Sdk.uniqueName("c");
    ObjectNode definition =
        Sdk.json("{'id':'%s','partitionKey':{'paths':['/k'],'version':2}}", name);
    definition.setAll((ObjectNode) JSON.readTree(RandomItems.INDEXING));
    sdk.server()
        .request("POST", "/dbs/" + sdk.database().getId() + "/colls")
        .header("x-orrery-partitions", 7)
        .body(JSON.writeValueAsBytes(definition))
        .ok();
    CosmosContainer container = sdk.database().getContainer(name);
    var items = new RandomItems(seed);
    for (int i = 0; i < 80; i++) {
      container.createItem(JSON.readTree(items.item(i)));
    }
    return container;
  }

  private static List<JsonNode> fromServer(Sdk sdk, CosmosContainer container, String sql)
      throws JsonProcessingException {
    RawReply reply =
        sdk.server()
            .request("POST", sdk.path(container) + "/docs")
            .header("content-type", "application/query+json")
            .header("x-ms-max-item-count", -1)
            .body(JSON.writeValueAsBytes(Map.of("query", sql)))
            .ok();
    List<JsonNode> rows = new ArrayList<>();
    reply.json().get("Documents").forEach(rows::add);
    return rows;
  }

  /** Ties go to the lower range in the SDK and to the older item on the server. */
  private static void check(
      RandomQueries.Query query, List<JsonNode> merged, List<JsonNode> expected) {
    assertThat(sortValues(merged, query)).as(query.text()).isEqualTo(sortValues(expected, query));
    if (!query.isWindow()) {
      assertThat(comparable(merged))
          .as(query.text())
          .containsExactlyInAnyOrderElementsOf(comparable(expected));
    }
  }

  private static List<List<Object>> sortValues(List<JsonNode> rows, RandomQueries.Query query) {
    List<List<Object>> values = new ArrayList<>();
    for (JsonNode row : rows) {
      List<Object> own = new ArrayList<>();
      for (String name : query.sortedBy()) {
        JsonNode value = row.path(name);
        if (value.isContainerNode()) {
          // No order is promised among arrays, or among objects: the SDK goes by their hashes.
          own.add(value.getNodeType());
          break;
        }
        own.add(comparable(value));
      }
      values.add(own);
    }
    return values;
  }

  private static List<Object> comparable(List<JsonNode> rows) {
    return rows.stream().map(MergedQueriesTest::comparable).toList();
  }

  /** The SDK's merged sums are doubles, where the server writes whole numbers. */
  private static Object comparable(JsonNode value) {
    if (value.isObject()) {
      Map<String, Object> members = new HashMap<>();
      value
          .fields()
          .forEachRemaining(member -> members.put(member.getKey(), comparable(member.getValue())));
      // The SDK makes an empty object of an aggregate that is undefined.
      members.values().removeIf(Map.of()::equals);
      return members;
    }
    return value.isNumber() ? value.doubleValue() : value;
  }
}
