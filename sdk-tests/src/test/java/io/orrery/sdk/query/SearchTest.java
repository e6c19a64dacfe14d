package io.orrery.sdk.query;

import static io.orrery.sdk.harness.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosFullTextIndex;
import com.azure.cosmos.models.CosmosFullTextPath;
import com.azure.cosmos.models.CosmosFullTextPolicy;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.CosmosVectorDataType;
import com.azure.cosmos.models.CosmosVectorDistanceFunction;
import com.azure.cosmos.models.CosmosVectorEmbedding;
import com.azure.cosmos.models.CosmosVectorEmbeddingPolicy;
import com.azure.cosmos.models.CosmosVectorIndexSpec;
import com.azure.cosmos.models.IndexingPolicy;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import com.fasterxml.jackson.databind.JsonNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;

/** Spatial, vector and full-text search, merged by the SDK from three partitions. */
class SearchTest {
  private static final int ITEMS = 40;

  /** Item i is at longitude i and has the vector (i, 1). Every tenth says "kite" i / 10 times. */
  private static CosmosContainer load(Sdk sdk, CosmosVectorDistanceFunction function) {
    var embedding =
        new CosmosVectorEmbedding()
            .setPath("/v")
            .setDataType(CosmosVectorDataType.FLOAT32)
            .setEmbeddingDimensions(2)
            .setDistanceFunction(function);
    var vectors = new CosmosVectorEmbeddingPolicy();
    vectors.setCosmosVectorEmbeddings(List.of(embedding));
    CosmosContainerProperties definition = Sdk.definition("/id");
    definition.setVectorEmbeddingPolicy(vectors);
    definition.setFullTextPolicy(
        new CosmosFullTextPolicy()
            .setDefaultLanguage("en-US")
            .setPaths(List.of(new CosmosFullTextPath().setPath("/text").setLanguage("en-US"))));
    definition.setIndexingPolicy(
        new IndexingPolicy()
            .setVectorIndexes(List.of(new CosmosVectorIndexSpec().setPath("/v").setType("diskANN")))
            .setCosmosFullTextIndexes(List.of(new CosmosFullTextIndex().setPath("/text"))));
    CosmosContainer container = sdk.newContainer(definition, 30_000);
    sdk.load(
        container,
        ITEMS,
        i ->
            json(
                "{'id':'%d','n':%1$d,'v':[%1$d,1],'text':'%s','at':{'type':'Point','coordinates':[%1$d,0]}}",
                i, "A harbour" + " kites".repeat(i % 10 == 0 ? i / 10 : 0)));
    return container;
  }

  private static List<Integer> numbers(
      CosmosContainer container, String sql, SqlParameter... parameters) {
    return container
        .queryItems(
            new SqlQuerySpec(sql, parameters), new CosmosQueryRequestOptions(), JsonNode.class)
        .stream()
        .map(row -> row.get("n").asInt())
        .toList();
  }

  @SdkTest
  void eachDistanceFunctionPutsTheMostSimilarFirst(Sdk sdk) {
    String sql = "SELECT TOP 3 c.n FROM c WHERE c.n != 8 ORDER BY VectorDistance(c.v, @q)";
    var target = new SqlParameter("@q", List.of(7.2, 1));
    assertThat(numbers(load(sdk, CosmosVectorDistanceFunction.EUCLIDEAN), sql, target))
        .containsExactly(7, 6, 9);
    assertThat(numbers(load(sdk, CosmosVectorDistanceFunction.COSINE), sql, target))
        .containsExactly(7, 6, 9);
    assertThat(numbers(load(sdk, CosmosVectorDistanceFunction.DOT_PRODUCT), sql, target))
        .containsExactly(39, 38, 37);
  }

  @SdkTest
  void ranksAreFusedFromEveryPartition(Sdk sdk) {
    CosmosContainer container = load(sdk, CosmosVectorDistanceFunction.EUCLIDEAN);
    String top = "SELECT TOP 3 * FROM c ORDER BY RANK ";
    String text = "FullTextScore(c.text, @word)";
    String near = "VectorDistance(c.v, [9.9, 1])";
    var word = new SqlParameter("@word", "kite");

    assertThat(numbers(container, top + text, word)).containsExactly(30, 20, 10);
    assertThat(numbers(container, top + near)).containsExactly(10, 9, 11);
    var inOneKey = new CosmosQueryRequestOptions().setPartitionKey(new PartitionKey("20"));
    assertThat(container.queryItems(new SqlQuerySpec(top + text, word), inOneKey, JsonNode.class))
        .map(row -> row.get("n").asInt())
        .containsExactly(20);
    // Without ties, which this SDK ranks apart. By text 30, 20, 10, 0; by distance 10, 0, 20, 30.
    String tenths = "SELECT TOP 3 * FROM c WHERE c.n % 10 = 0 ORDER BY RANK ";
    assertThat(numbers(container, tenths + "RRF(" + near + ", " + text + ")", word))
        .containsExactly(10, 30, 20);
    assertThat(numbers(container, top + "RRF(" + near + ", " + text + ", [1, 100])", word))
        .containsExactly(30, 20, 10);
    assertThat(
            numbers(
                container,
                "SELECT c.n FROM c WHERE c.n < 25 ORDER BY RANK " + near + " OFFSET 1 LIMIT 2"))
        .containsExactly(9, 11);
  }

  @SdkTest
  void wordsAndShapesFilter(Sdk sdk) {
    CosmosContainer container = load(sdk, CosmosVectorDistanceFunction.COSINE);
    String where = "SELECT c.n FROM c WHERE ";
    var box =
        new SqlParameter(
            "@box",
            json(
                "{'type':'Polygon','coordinates':[[[1.5,-1],[3.5,-1],[3.5,1],[1.5,1],[1.5,-1]]]}"));

    assertThat(numbers(container, where + "FullTextContainsAll(c.text, 'kite', 'Harbours')"))
        .containsExactlyInAnyOrder(10, 20, 30);
    assertThat(numbers(container, where + "ST_WITHIN(c.at, @box)", box))
        .containsExactlyInAnyOrder(2, 3);
    assertThat(numbers(container, where + "ST_DISTANCE(c.at, @box) < 60000", box))
        .containsExactlyInAnyOrder(1, 2, 3, 4);
  }
}
