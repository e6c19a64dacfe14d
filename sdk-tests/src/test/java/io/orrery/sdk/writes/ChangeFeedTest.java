package io.orrery.sdk.writes;

import static io.orrery.sdk.harness.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosChangeFeedRequestOptions;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.FeedRange;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import io.orrery.sdk.harness.Mode;
import io.orrery.sdk.harness.Orrery;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ChangeFeedTest {
  private record Drained(List<JsonNode> rows, String token) {
    List<String> ids() {
      return rows.stream().map(row -> row.get("id").asText()).toList();
    }

    CosmosChangeFeedRequestOptions resume() {
      return CosmosChangeFeedRequestOptions.createForProcessingFromContinuation(token);
    }
  }

  private static Drained drain(CosmosContainer container, CosmosChangeFeedRequestOptions from) {
    List<JsonNode> rows = new ArrayList<>();
    String token = null;
    for (FeedResponse<JsonNode> page :
        container.queryChangeFeed(from.setMaxItemCount(10), JsonNode.class).iterableByPage()) {
      rows.addAll(page.getResults());
      token = page.getContinuationToken();
    }
    return new Drained(rows, token);
  }

  private static void createPorts(CosmosContainer container, String prefix) {
    for (int i = 0; i < 20; i++) {
      container.createItem(json("{'id':'%s%d','port':'p%d'}", prefix, i, i));
    }
  }

  @SdkTest
  void aTokenSurvivesSplitsAndAMerge(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    var ranges = new Ranges(sdk, container);
    createPorts(container, "a");
    Drained first =
        drain(
            container,
            CosmosChangeFeedRequestOptions.createForProcessingFromBeginning(
                FeedRange.forFullRange()));
    createPorts(container, "b");
    ranges.split(0);
    ranges.split(1);
    createPorts(container, "c");
    Drained second = drain(container, first.resume());
    createPorts(container, "d");
    ranges.mergeTo(1);
    createPorts(container, "e");
    Drained third = drain(container, second.resume());

    assertThat(first.ids()).hasSize(20);
    assertThat(second.ids())
        .hasSize(40)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[bc].*"));
    assertThat(third.ids())
        .hasSize(40)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[de].*"));
  }

  /** In Direct mode the SDK itself refuses the feed range of a prefix, before it sends anything. */
  @Test
  void followsAPrefixThatSpansRanges() {
    Sdk sdk = Orrery.shared().sdk(Mode.GATEWAY);
    CosmosContainer container = sdk.newContainer("/fleet,/boat");
    for (int i = 0; i < 50; i++) {
      container.createItem(json("{'id':'i%d','fleet':'%s','boat':'b%d'}", i, fleet(i), i));
    }
    new Ranges(sdk, container).split(0);
    FeedRange north = FeedRange.forLogicalPartition(new PartitionKeyBuilder().add("north").build());

    Drained all =
        drain(container, CosmosChangeFeedRequestOptions.createForProcessingFromBeginning(north));
    container.createItem(json("{'id':'late','fleet':'north','boat':'b5'}"));

    assertThat(all.ids()).hasSize(40).doesNotHaveDuplicates();
    assertThat(all.rows()).allMatch(row -> row.get("fleet").asText().equals("north"));
    assertThat(drain(container, all.resume()).ids()).containsExactly("late");
  }

  private static String fleet(int boat) {
    return boat < 40 ? "north" : "south";
  }

  @SdkTest
  void startsFromATime(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 20_000);
    createPorts(container, "a");
    IntFunction<CosmosChangeFeedRequestOptions> inMinutes =
        minutes ->
            CosmosChangeFeedRequestOptions.createForProcessingFromPointInTime(
                Instant.now().plusSeconds(60L * minutes), FeedRange.forFullRange());

    assertThat(drain(container, inMinutes.apply(-10)).rows()).hasSize(20);
    assertThat(drain(container, inMinutes.apply(10)).rows()).isEmpty();
  }

  @SdkTest
  void allVersionsAndDeletesCrossASplit(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    Drained now =
        drain(
            container,
            CosmosChangeFeedRequestOptions.createForProcessingFromNow(FeedRange.forFullRange())
                .allVersionsAndDeletes());
    container.createItem(json("{'id':'a','port':'genoa','n':1}"));
    container.upsertItem(json("{'id':'a','port':'genoa','n':2}"));
    new Ranges(sdk, container).split(0);
    container.deleteItem("a", new PartitionKey("genoa"), new CosmosItemRequestOptions());

    assertThat(drain(container, now.resume()).rows())
        .map(row -> row.at("/metadata/operationType").asText() + row.at("/current/n").asText())
        .containsExactly("create1", "replace2", "delete");
  }
}
