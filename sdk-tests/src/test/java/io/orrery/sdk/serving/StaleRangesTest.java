package io.orrery.sdk.serving;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosBatch;
import com.azure.cosmos.models.CosmosChangeFeedRequestOptions;
import com.azure.cosmos.models.FeedRange;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Flux;

/** A client whose cached ranges and addresses have been split or merged away. */
class StaleRangesTest {
  private static final String IDS = "SELECT VALUE c.id FROM c";

  @SdkTest
  void everyOperationWorksAsTheFirstAfterASplitOrAMerge(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/id");
    sdk.load(container, 30, i -> json("{'id':'i%d','n':%d}", i, i));
    var key = new PartitionKey("i1");
    CosmosBatch batch = CosmosBatch.createCosmosBatch(key);
    batch.readItemOperation("i1");
    List<Runnable> operations =
        List.of(
            () ->
                assertThat(container.upsertItem(json("{'id':'i1','n':1}")).getStatusCode())
                    .isEqualTo(200),
            () ->
                assertThat(container.readItem("i1", key, ObjectNode.class).getStatusCode())
                    .isEqualTo(200),
            () -> assertThat(container.executeCosmosBatch(batch).getStatusCode()).isEqualTo(200),
            () -> assertThat(container.readAllItems(key, ObjectNode.class).stream()).hasSize(1),
            () ->
                assertThat(query(container, IDS, String.class)).hasSize(30).doesNotHaveDuplicates(),
            () ->
                assertThat(query(container, "SELECT VALUE c.n FROM c ORDER BY c.n", Integer.class))
                    .hasSize(30)
                    .isSorted(),
            () -> assertThat(changes(container, FeedRange.forFullRange())).isEqualTo(30),
            () -> assertThat(changes(container, FeedRange.forLogicalPartition(key))).isOne(),
            () -> sdk.load(container, 30, i -> json("{'id':'i%d','n':%d}", i, i)));

    for (Runnable operation : operations) {
      String only = refresh(sdk, container).get(0);
      sdk.split(container, only);
      operation.run();
      refresh(sdk, container);
      sdk.merge(container, 1);
      operation.run();
    }
  }

  @SdkTest
  void writesAndTheirReadsCarryOnThroughSplitsAndMerges(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/id");
    CosmosAsyncContainer async = sdk.async(container);
    CompletableFuture<Void> upheaval =
        CompletableFuture.runAsync(
            () -> {
              for (int round = 0; round < 6; round++) {
                sdk.split(container, sdk.requestsByRange(container).keySet().iterator().next());
                if (round % 3 == 2) {
                  sdk.merge(container, 1);
                }
              }
            });

    long written =
        Flux.range(0, Integer.MAX_VALUE)
            .takeUntil(i -> upheaval.isDone())
            .map(i -> "i" + i)
            .flatMap(
                id ->
                    async
                        .createItem(json("{'id':'%s'}", id))
                        .flatMap(
                            created -> async.readItem(id, new PartitionKey(id), ObjectNode.class)),
                8)
            .count()
            .block();

    upheaval.join();
    assertThat(query(container, IDS, String.class)).hasSize((int) written).doesNotHaveDuplicates();
  }

  /** Fills the client's caches, and returns the ids of the ranges. */
  private static List<String> refresh(Sdk sdk, CosmosContainer container) {
    container.getFeedRanges();
    query(container, IDS, String.class);
    return List.copyOf(sdk.requestsByRange(container).keySet());
  }

  private static long changes(CosmosContainer container, FeedRange range) {
    var fromStart = CosmosChangeFeedRequestOptions.createForProcessingFromBeginning(range);
    return container.queryChangeFeed(fromStart, ObjectNode.class).stream().count();
  }
}
