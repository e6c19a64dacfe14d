package io.orrery.sdk.resources;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.query;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.models.CosmosItemIdentity;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosItemResponse;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

class ItemsTest {
  private static final PartitionKey GENOA = new PartitionKey("genoa");

  @SdkTest
  void anItemIsCreatedReadReplacedUpsertedAndDeleted(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 30_000);

    CosmosItemResponse<ObjectNode> created = container.createItem(item("a", 1));
    assertThat(created.getStatusCode()).isEqualTo(201);
    assertThat(created.getRequestCharge()).isEqualTo(6.29);
    assertThat(created.getETag()).isEqualTo(created.getItem().get("_etag").asText());
    refused(409, () -> container.createItem(item("a", 9)));
    assertThat(read(container, "a")).isEqualTo(created.getItem());

    ObjectNode replaced = container.replaceItem(item("a", 2), "a", GENOA, null).getItem();
    assertThat(replaced.get("_rid")).isEqualTo(created.getItem().get("_rid"));
    assertThat(replaced.get("_etag")).isNotEqualTo(created.getItem().get("_etag"));
    assertThat(container.upsertItem(item("a", 3)).getStatusCode()).isEqualTo(200);
    assertThat(container.upsertItem(item("b", 1)).getStatusCode()).isEqualTo(201);
    assertThat(read(container, "a").get("n").asInt()).isEqualTo(3);

    assertThat(container.deleteItem("a", GENOA, null).getStatusCode()).isEqualTo(204);
    assertThat(refused(404, () -> read(container, "a")).getSubStatusCode()).isZero();
    refused(404, () -> container.deleteItem("a", GENOA, null));
    refused(404, () -> container.replaceItem(item("a", 4), "a", GENOA, null));
  }

  @SdkTest
  void preconditionsAreHonoured(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    String old = container.createItem(item("a", 1)).getETag();
    String current = container.replaceItem(item("a", 2), "a", GENOA, ifMatch(old)).getETag();

    refused(412, () -> container.replaceItem(item("a", 3), "a", GENOA, ifMatch(old)));
    refused(412, () -> container.upsertItem(item("a", 3), GENOA, ifMatch(old)));
    refused(412, () -> container.deleteItem("a", GENOA, ifMatch(old)));
    assertThat(readUnless(container, old)).isEqualTo(200);
    assertThat(readUnless(container, current)).isEqualTo(304);
    assertThat(container.deleteItem("a", GENOA, ifMatch(current)).getStatusCode()).isEqualTo(204);
  }

  @SdkTest
  void aWriteCanAskForNoItemBack(Sdk sdk) {
    var quiet = new CosmosItemRequestOptions().setContentResponseOnWriteEnabled(false);
    CosmosItemResponse<ObjectNode> created =
        sdk.newContainer("/port").createItem(item("a", 1), quiet);

    assertThat(created.getItem()).isNull();
    assertThat(created.getETag()).isNotEmpty();
  }

  @SdkTest
  void sessionTokensAdvanceAndServeAnotherClient(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    assertThat(container.createItem(item("a", 1)).getSessionToken()).isEqualTo("0:-1#1");
    String token = container.createItem(item("b", 1)).getSessionToken();
    assertThat(token).isEqualTo("0:-1#2");
    assertThat(refused(409, () -> container.createItem(item("b", 1))).getResponseHeaders())
        .containsEntry("x-ms-session-token", token);

    try (CosmosClient other = sdk.builder().buildClient()) {
      var session = new CosmosItemRequestOptions().setSessionToken(token);
      assertThat(
              sdk.through(other, container)
                  .readItem("b", GENOA, session, ObjectNode.class)
                  .getSessionToken())
          .isEqualTo(token);
    }
  }

  @SdkTest
  void awkwardIdsAndTextComeBackUnchanged(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    var forli = new PartitionKey("Forlì");
    List<String> ids =
        List.of(
            "caffè-港", "a b+c", "100%", "%41", "a:b;c=d&e", "😀", "Case", "case", "i".repeat(1023));
    for (String id : ids) {
      container.createItem(json("{'port':'Forlì','note':'x\\u0000y'}").put("id", id));
      ObjectNode read = container.readItem(id, forli, ObjectNode.class).getItem();
      assertThat(read.get("id").asText()).isEqualTo(id);
      assertThat(read.get("note").asText()).isEqualTo("x\0y");
    }

    var byPort =
        new SqlQuerySpec(
            "SELECT VALUE c.id FROM c WHERE c.port = @p", new SqlParameter("@p", "Forlì"));
    assertThat(container.queryItems(byPort, null, String.class)).containsExactlyElementsOf(ids);
  }

  @SdkTest
  void anItemMayHaveTwoMegabytesAndNoMore(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    container.createItem(item("a", 1).put("fill", "x".repeat(2_000_000)));

    refused(413, () -> container.createItem(item("b", 1).put("fill", "x".repeat(2_100_000))));
    refused(413, () -> container.createItem(item("b", 1).put("fill", "x".repeat(5_000_000))));
    assertThat(read(container, "a").get("fill").asText()).hasSize(2_000_000);
  }

  @SdkTest
  void aKeyThatDiffersFromTheItemsIsRefused(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    var bari = new PartitionKey("bari");

    assertThat(
            refused(400, () -> container.createItem(item("a", 1), bari, null)).getSubStatusCode())
        .isEqualTo(1001);
    refused(400, () -> container.upsertItem(item("a", 1), bari, null));
    assertThat(query(container, "SELECT VALUE COUNT(1) FROM c", Integer.class)).containsExactly(0);
  }

  @SdkTest
  void aListingResumesFromItsTokens(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port", 30_000);
    List<String> ids = IntStream.range(0, 20).mapToObj(i -> "i" + i).toList();
    ids.forEach(id -> container.createItem(json("{'id':'%s','port':'%s'}", id, id)));

    List<String> seen = new ArrayList<>();
    String token = null;
    do {
      FeedResponse<String> page =
          sdk.async(container)
              .queryItems("SELECT VALUE c.id FROM c", String.class)
              .byPage(token, 4)
              .blockFirst();
      assertThat(page.getResults()).hasSizeLessThanOrEqualTo(4);
      seen.addAll(page.getResults());
      token = page.getContinuationToken();
    } while (token != null);

    assertThat(seen).containsExactlyInAnyOrderElementsOf(ids);
    assertThat(container.readAllItems(new PartitionKey("i3"), ObjectNode.class)).hasSize(1);
    List<CosmosItemIdentity> wanted =
        ids.stream().map(id -> new CosmosItemIdentity(new PartitionKey(id), id)).toList();
    assertThat(container.readMany(wanted, ObjectNode.class).getResults()).hasSize(20);
  }

  @SdkTest
  void ofRacingCreatesOfOneIdExactlyOneSucceeds(Sdk sdk) {
    CosmosAsyncContainer container = sdk.async(sdk.newContainer("/port"));

    List<Integer> statuses =
        Flux.range(0, 64)
            .flatMap(
                racer ->
                    container
                        .createItem(item("a", racer))
                        .map(CosmosItemResponse::getStatusCode)
                        .onErrorResume(CosmosException.class, e -> Mono.just(e.getStatusCode())))
            .collectList()
            .block();

    assertThat(statuses).hasSize(64).containsOnly(201, 409).containsOnlyOnce(201);
  }

  @SdkTest
  void racingConditionalIncrementsLoseNone(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/port");
    CosmosAsyncContainer async = sdk.async(container);
    container.createItem(item("a", 0));
    Mono<?> increment =
        Mono.defer(() -> async.readItem("a", GENOA, ObjectNode.class))
            .flatMap(
                read ->
                    async.replaceItem(
                        item("a", read.getItem().get("n").asInt() + 1),
                        "a",
                        GENOA,
                        ifMatch(read.getETag())))
            .retryWhen(
                Retry.indefinitely()
                    .filter(
                        error -> error instanceof CosmosException e && e.getStatusCode() == 412));

    Flux.range(0, 24).flatMap(racer -> increment, 8).blockLast();

    assertThat(read(container, "a").get("n").asInt()).isEqualTo(24);
  }

  private static ObjectNode item(String id, int n) {
    return json("{'id':'%s','port':'genoa','n':%d}", id, n);
  }

  private static ObjectNode read(CosmosContainer container, String id) {
    return container.readItem(id, GENOA, ObjectNode.class).getItem();
  }

  private static int readUnless(CosmosContainer container, String etag) {
    var options = new CosmosItemRequestOptions().setIfNoneMatchETag(etag);
    return container.readItem("a", GENOA, options, ObjectNode.class).getStatusCode();
  }

  private static CosmosItemRequestOptions ifMatch(String etag) {
    return new CosmosItemRequestOptions().setIfMatchETag(etag);
  }
}
