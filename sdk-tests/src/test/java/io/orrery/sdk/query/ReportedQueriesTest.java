package io.orrery.sdk.query;

import static io.orrery.sdk.harness.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.ComputedProperty;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.IncludedPath;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.ArrayList;
import java.util.List;

/** Queries that users have reported other servers to get wrong. */
class ReportedQueriesTest {
  private static final List<String> PORTS = List.of("genoa", "bari", "pisa");

  private static CosmosQueryRequestOptions inGenoa() {
    return new CosmosQueryRequestOptions().setPartitionKey(new PartitionKey("genoa"));
  }

  @SdkTest
  void aSortedQueryKeepsToItsPageSize(Sdk sdk) {
    CosmosContainer ships = sdk.newContainer("/port", 30_000);
    sdk.load(ships, 7, i -> json("{'id':'s%d','port':'%s','rank':%d}", i, PORTS.get(i % 3), i + 1));
    assertThat(pages(ships, new CosmosQueryRequestOptions()))
        .containsExactly(List.of(7, 6, 5), List.of(4, 3, 2), List.of(1));
    assertThat(pages(ships, inGenoa())).containsExactly(List.of(7, 4, 1));
  }

  /** Each page comes from a new query, given the last one's token. */
  private static List<List<Integer>> pages(
      CosmosContainer ships, CosmosQueryRequestOptions options) {
    String sql = "SELECT VALUE c.rank FROM c ORDER BY c.rank DESC";
    List<List<Integer>> pages = new ArrayList<>();
    String token = null;
    do {
      FeedResponse<Integer> page =
          ships.queryItems(sql, options, Integer.class).iterableByPage(token, 3).iterator().next();
      pages.add(page.getResults());
      token = page.getContinuationToken();
    } while (token != null);
    return pages;
  }

  @SdkTest
  void countNeedsNoValueKeyword(Sdk sdk) {
    CosmosContainer ships = sdk.newContainer("/port", 30_000);
    sdk.load(ships, 3, i -> json("{'id':'s%d','port':'%s'}", i, PORTS.get(i % 2)));
    assertThat(Sdk.query(ships, "SELECT COUNT(1) FROM c", ObjectNode.class))
        .hasToString("[{\"$1\":3}]");
    assertThat(Sdk.query(ships, "SELECT VALUE COUNT(1) FROM c", Integer.class)).containsExactly(3);
  }

  @SdkTest
  void groupsInsideOneKeyLeaveOutTheOthers(Sdk sdk) {
    CosmosContainer log = sdk.newContainer("/port");
    List<String> days = List.of("03-01", "03-01", "03-02", "03-09", "03-01");
    sdk.load(
        log,
        5,
        i -> json("{'id':'e%d','port':'%s','log':{'day':'%s'}}", i, PORTS.get(i / 4), days.get(i)));
    var query =
        new SqlQuerySpec(
            "SELECT COUNT(1) AS n, c.log.day FROM c WHERE c.log.day >= @a AND c.log.day <= @b GROUP BY c.log.day",
            new SqlParameter("@a", "03-01"),
            new SqlParameter("@b", "03-05"));
    assertThat(log.queryItems(query, inGenoa(), ObjectNode.class))
        .map(group -> group.get("day").asText() + "=" + group.get("n"))
        .containsExactlyInAnyOrder("03-01=2", "03-02=1");
  }

  @SdkTest
  void textOutsideAsciiIsFoundUnchanged(Sdk sdk) {
    CosmosContainer ships = sdk.newContainer("/port", 30_000);
    ObjectNode item = json("{'id':'caffè-港','port':'Forlì'}").put("note", "x\0y");
    ships.createItem(item);
    var query =
        new SqlQuerySpec(
            "SELECT c.id, c.port, c.note FROM c WHERE c.port = @p",
            new SqlParameter("@p", "Forlì"));
    assertThat(ships.queryItems(query, new CosmosQueryRequestOptions(), ObjectNode.class))
        .containsExactly(item);
  }

  @SdkTest
  void computedPropertiesAreKeptAndQueried(Sdk sdk) {
    var upper = new ComputedProperty("upper", "SELECT VALUE UPPER(c.port) FROM c");
    CosmosContainer ships =
        sdk.newContainer(Sdk.definition("/port").setComputedProperties(List.of(upper)), 30_000);
    sdk.load(ships, 3, i -> json("{'id':'s%d','port':'%s'}", i, PORTS.get(i)));
    String sorted = "SELECT VALUE c.upper FROM c ORDER BY c.upper";
    assertThat(Sdk.refused(400, () -> Sdk.query(ships, sorted, String.class)))
        .hasMessageContaining("/upper/?");

    CosmosContainerProperties definition = ships.read().getProperties();
    definition
        .getIndexingPolicy()
        .setIncludedPaths(List.of(new IncludedPath("/*"), new IncludedPath("/upper/?")));
    ships.replace(definition);
    assertThat(Sdk.query(ships, sorted, String.class)).containsExactly("BARI", "GENOA", "PISA");
  }
}
