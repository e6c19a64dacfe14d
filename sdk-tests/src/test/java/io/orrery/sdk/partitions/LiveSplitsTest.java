package io.orrery.sdk.partitions;

import static io.orrery.sdk.harness.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The Java SDK at work while partitions split and merge under it. */
class LiveSplitsTest {
  private static final int CHANGES = Integer.getInteger("orrery.changes", 12);

  private static ObjectNode port(int number) {
    return json("{'id':'i%d','port':'p%d','n':%d}", number, number, number);
  }

  private static List<String> ids(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(n -> prefix + n).toList();
  }

  /**
   * Halves a random partition's hashes, or merges all when there are many. The SDK repeats items if
   * a range that it has yet to start on is merged and then cut elsewhere, so the cuts stay nested.
   */
  private static void change(Watched watched, SplittableRandom random) {
    JsonNode partitions = watched.report().get("partitions");
    if (partitions.size() > 2 + random.nextInt(3)) {
      watched.post("merge", "{'to':1}");
      return;
    }
    JsonNode range = partitions.get(random.nextInt(partitions.size())).get("range");
    long middle = Math.round((range.get("from").asDouble() + range.get("to").asDouble()) * 0x2000);
    watched.post("split", "{'range':%s,'at':'%04X'}", range.get("id"), middle);
  }

  private static List<String> paged(
      CosmosContainer container, String sql, CosmosQueryRequestOptions options) {
    List<String> ids = new ArrayList<>();
    container
        .queryItems(sql, options, String.class)
        .iterableByPage(20)
        .forEach(page -> ids.addAll(page.getResults()));
    return ids;
  }

  @SdkTest
  void writesReadsAndQueriesGoOnThroughSplitsAndMerges(Sdk sdk) {
    var watched = new Watched(sdk, sdk.newContainer("/port"));
    CosmosContainer ports = watched.container();
    watched.load(0, 80, LiveSplitsTest::port);
    var random = new SplittableRandom(1);
    var changes =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < CHANGES; i++) {
                change(watched, random);
                watched.load(1000 + 10 * i, 10, LiveSplitsTest::port);
              }
            });
    int written = 80;
    do {
      ports.createItem(port(written));
      ObjectNode read =
          ports
              .readItem("i" + written, new PartitionKey("p" + written), ObjectNode.class)
              .getItem();
      assertThat(read.get("n").asInt()).isEqualTo(written++);
      String sql = "SELECT VALUE c.id FROM c WHERE c.n < 1000";
      assertThat(paged(ports, sql, new CosmosQueryRequestOptions()))
          .containsExactlyInAnyOrderElementsOf(ids("i", written));
      assertThat(paged(ports, sql + " ORDER BY c.n", new CosmosQueryRequestOptions()))
          .isEqualTo(ids("i", written));
    } while (!changes.isDone() && written < 1000);
    changes.join();
    assertThat(Sdk.query(ports, "SELECT VALUE COUNT(1) FROM c", Integer.class))
        .containsExactly(written + 10 * CHANGES);
  }

  @SdkTest
  void aSavedTokenWorksAfterEachOfThreeSplitsAndAMerge(Sdk sdk) {
    var watched = new Watched(sdk, sdk.newContainer("/port"));
    watched.load(0, 60, LiveSplitsTest::port);
    List<String> queries =
        List.of("SELECT VALUE c.id FROM c", "SELECT VALUE c.id FROM c ORDER BY c.n");
    List<Runnable> resumptions = new ArrayList<>();
    for (int change = 0; change < 4; change++) {
      for (String sql : queries) {
        FeedResponse<String> first = page(watched.container(), sql, null);
        resumptions.add(() -> assertResumes(watched.container(), sql, first, 60));
      }
      if (change < 3) {
        watched.post("split", "{'range':%d}", watched.each("/range/id").get(change / 2));
      } else {
        watched.post("merge", "{'to':1}");
      }
      resumptions.forEach(Runnable::run);
    }
  }

  private static void assertResumes(
      CosmosContainer container, String sql, FeedResponse<String> first, int items) {
    List<String> seen = new ArrayList<>(first.getResults());
    container
        .queryItems(sql, new CosmosQueryRequestOptions(), String.class)
        .iterableByPage(first.getContinuationToken(), 25)
        .forEach(page -> seen.addAll(page.getResults()));
    assertThat(first.getResults()).hasSizeBetween(1, 10);
    assertThat(seen).as(sql).containsExactlyInAnyOrderElementsOf(ids("i", items));
  }

  private static FeedResponse<String> page(CosmosContainer container, String sql, String token) {
    return container
        .queryItems(sql, new CosmosQueryRequestOptions(), String.class)
        .iterableByPage(token, 10)
        .iterator()
        .next();
  }

  @SdkTest
  void aNewClientResumesATokenFromBeforeASplit(Sdk sdk) {
    var watched = new Watched(sdk, sdk.newContainer("/port"));
    watched.load(0, 30, LiveSplitsTest::port);
    String sql = "SELECT VALUE c.id FROM c";
    FeedResponse<String> first = page(watched.container(), sql, null);
    watched.post("split", "{'range':0}");

    try (CosmosClient fresh = sdk.builder().buildClient()) {
      assertResumes(sdk.through(fresh, watched.container()), sql, first, 30);
    }
  }

  @SdkTest
  void aPrefixQueryFindsEachItemOnceWhenSplitsFallInsideThePrefix(Sdk sdk) {
    var watched = new Watched(sdk, sdk.newContainer("/fleet,/boat"));
    watched.load(0, 200, n -> json("{'id':'n%d','fleet':'north','boat':'b%d'}", n, n));
    watched.load(0, 50, n -> json("{'id':'s%d','fleet':'south','boat':'b%d'}", n, n));
    assertFindsTheNorth(watched.container());
    watched.post("split", "{'range':0}");
    assertFindsTheNorth(watched.container());
    watched.post("split", "{'range':1}");
    watched.post("split", "{'range':2}");
    assertThat(watched.report().at("/largest/0/ranges").size()).isGreaterThanOrEqualTo(3);

    assertFindsTheNorth(watched.container());
    try (CosmosClient fresh = sdk.builder().buildClient()) {
      assertFindsTheNorth(sdk.through(fresh, watched.container()));
    }
    String secondLevel = "SELECT VALUE c.id FROM c WHERE c.boat = 'b3'";
    assertThat(Sdk.query(watched.container(), secondLevel, String.class))
        .containsExactlyInAnyOrder("n3", "s3");
  }

  private static void assertFindsTheNorth(CosmosContainer boats) {
    String sql = "SELECT VALUE c.id FROM c";
    assertThat(paged(boats, sql, within("north", "b3"))).containsExactly("n3");
    assertThat(paged(boats, sql, within("north")))
        .containsExactlyInAnyOrderElementsOf(ids("n", 200));
    assertThat(paged(boats, sql, within("south")))
        .containsExactlyInAnyOrderElementsOf(ids("s", 50));
    assertThat(paged(boats, sql + " ORDER BY c.id", within("north")))
        .isEqualTo(ids("n", 200).stream().sorted().toList());
    assertThat(boats.queryItems("SELECT VALUE COUNT(1) FROM c", within("north"), Integer.class))
        .containsExactly(200);
  }

  private static CosmosQueryRequestOptions within(String... levels) {
    var key = new PartitionKeyBuilder();
    List.of(levels).forEach(key::add);
    return new CosmosQueryRequestOptions().setPartitionKey(key.build());
  }
}
