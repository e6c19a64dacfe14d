package io.orrery.sdk.writes;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosBatch;
import com.azure.cosmos.models.CosmosBatchOperationResult;
import com.azure.cosmos.models.CosmosBatchResponse;
import com.azure.cosmos.models.CosmosBulkOperationResponse;
import com.azure.cosmos.models.CosmosBulkOperations;
import com.azure.cosmos.models.CosmosItemOperation;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosPatchItemRequestOptions;
import com.azure.cosmos.models.CosmosPatchOperations;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.UniqueKey;
import com.azure.cosmos.models.UniqueKeyPolicy;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;

class WritesTest {
  private static final PartitionKey GENOA = new PartitionKey("genoa");

  private static ObjectNode item(String id) {
    return json("{'id':'%s','port':'genoa','n':1}", id);
  }

  @SdkTest
  void aBatchCommitsAllOrNothing(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 30_000);
    CosmosBatch batch = CosmosBatch.createCosmosBatch(GENOA);
    batch.createItemOperation(item("a"));
    batch.upsertItemOperation(item("b"));
    batch.replaceItemOperation("b", item("b").put("n", 5));
    batch.patchItemOperation("a", CosmosPatchOperations.create().increment("/n", 2));
    batch.readItemOperation("a");
    batch.deleteItemOperation("b");

    CosmosBatchResponse done = container.executeCosmosBatch(batch);

    assertThat(done.getResults())
        .map(CosmosBatchOperationResult::getStatusCode)
        .containsExactly(201, 201, 200, 200, 200, 204);
    assertThat(done.getResults().get(4).getItem(ObjectNode.class).get("n").asInt()).isEqualTo(3);

    CosmosBatch clash = CosmosBatch.createCosmosBatch(GENOA);
    clash.createItemOperation(item("c"));
    clash.createItemOperation(item("a"));
    CosmosBatchResponse undone = container.executeCosmosBatch(clash);

    assertThat(undone.getStatusCode()).isEqualTo(409);
    assertThat(undone.getResults().get(0).getStatusCode()).isEqualTo(424);
    refused(404, () -> container.readItem("c", GENOA, ObjectNode.class));
  }

  @SdkTest
  void bulkGoesOnThroughASplit(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    var answered = new AtomicInteger();
    Flux<CosmosItemOperation> creates =
        Flux.range(0, 5000)
            .map(
                i ->
                    CosmosBulkOperations.getCreateItemOperation(
                        json("{'id':'i%d','port':'p%d'}", i, i), new PartitionKey("p" + i)));

    for (CosmosBulkOperationResponse<Object> each :
        sdk.async(container).executeBulkOperations(creates).toIterable()) {
      assertThat(each.getException()).isNull();
      assertThat(each.getResponse().getStatusCode()).isEqualTo(201);
      if (answered.incrementAndGet() == 500) {
        new Ranges(sdk, container).split(0);
      }
    }

    assertThat(answered).hasValue(5000);
    assertThat(Sdk.query(container, "SELECT VALUE COUNT(1) FROM c", Integer.class))
        .containsExactly(5000);
  }

  @SdkTest
  void bulkWaitsOutThrottling(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 400);
    List<CosmosItemOperation> creates =
        IntStream.range(0, 140)
            .mapToObj(i -> CosmosBulkOperations.getCreateItemOperation(item("i" + i), GENOA))
            .toList();

    assertThat(container.executeBulkOperations(creates))
        .hasSize(140)
        .allMatch(each -> each.getResponse().getStatusCode() == 201);
  }

  @SdkTest
  void patchesWithEveryOperationAndACondition(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    container.createItem(json("{'id':'a','port':'genoa','n':1,'tags':['x'],'old':1,'gone':1}"));
    CosmosPatchOperations patch =
        CosmosPatchOperations.create()
            .add("/tags/0", "w")
            .set("/pilot", "p1")
            .replace("/n", 10)
            .increment("/n", 0.5)
            .remove("/gone")
            .move("/old", "/new");
    var once = new CosmosPatchItemRequestOptions();
    once.setFilterPredicate("FROM t WHERE NOT IS_DEFINED(t.pilot)");

    ObjectNode patched = container.patchItem("a", GENOA, patch, once, ObjectNode.class).getItem();

    assertThat(patched.retain("n", "tags", "old", "gone", "new", "pilot"))
        .isEqualTo(json("{'n':10.5,'tags':['w','x'],'new':1,'pilot':'p1'}"));
    refused(412, () -> container.patchItem("a", GENOA, patch, once, ObjectNode.class));
  }

  @SdkTest
  void aUniqueKeyIsFreeAgainOnceItsPartitionIsDeleted(Sdk sdk) {
    var policy = new UniqueKeyPolicy().setUniqueKeys(List.of(new UniqueKey(List.of("/n"))));
    CosmosContainer container =
        sdk.newContainer(Sdk.definition("/port").setUniqueKeyPolicy(policy));
    container.createItem(item("a"));
    container.replace(container.read().getProperties().setDefaultTimeToLiveInSeconds(-1));

    refused(409, () -> container.createItem(item("b")));
    container.deleteAllItemsByPartitionKey(GENOA, new CosmosItemRequestOptions());
    container.createItem(item("b"));

    assertThat(Sdk.query(container, "SELECT VALUE c.id FROM c", String.class)).containsExactly("b");
  }
}
