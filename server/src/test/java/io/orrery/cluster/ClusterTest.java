package io.orrery.cluster;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.engine.audit.Audit;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.StoreKeys.AccountTable;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonRecords;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.server.ClusterSettings;
import io.orrery.server.ServerSettings;
import io.orrery.store.Batch;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import io.orrery.testing.CountingLoad;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import io.orrery.workload.recording.Recorded;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes on one embedded store: all of a cluster but Ignite, which has tests of its own. */
class ClusterTest {
  private static final Headers FOUR_PARTITIONS = new Headers().set(Header.INITIAL_PARTITIONS, 4);

  private final Store shared = RocksStore.inMemory();
  private final ManualClock clock = new ManualClock();
  private final StalledStore firstStore = new StalledStore(shared);
  private final TestServer first = node(firstStore);
  private final TestServer second = node(new StalledStore(shared));

  private TestServer node(Store store) {
    var cluster = new ClusterSettings(() -> store, null, Duration.ofMillis(150));
    return new TestServer(ServerSettings.throwaway().withCluster(cluster), clock);
  }

  @AfterEach
  void stop() {
    firstStore.resume();
    second.close();
    first.close();
    shared.close();
  }

  private ContainerClient viaSecond(ContainerClient container) {
    return second.client().container(container.name());
  }

  private static void eventually(BooleanSupplier condition) throws InterruptedException {
    for (int attempt = 0; !condition.getAsBoolean(); attempt++) {
      assertThat(attempt).isLessThan(3_000);
      Thread.sleep(20);
    }
  }

  private static long servedBy(TestServer node, ContainerClient container) {
    Container live = node.live(container);
    return live.layout().partitions().stream()
        .filter(partition -> live.ownership().servedElsewhere(live, partition).isEmpty())
        .count();
  }

  @Test
  void partitionsAreSharedOutThroughSplitsAndMergesUnderLoad() throws InterruptedException {
    ContainerClient container = second.newContainer("/id", "{}", FOUR_PARTITIONS);
    ContainerClient viaFirst = first.client().container(container.name());
    var load = new CountingLoad(List.of(viaFirst, container), 2);
    eventually(() -> servedBy(first, container) == 2 && servedBy(second, container) == 2);

    var partitions = new PartitionClient(container);
    partitions.split(0);
    partitions.split(1);
    load.awaitProgress();
    assertThat(List.of(servedBy(first, container), servedBy(second, container))).containsOnly(3L);
    partitions.merge(2, false);
    load.awaitProgress();

    load.stopAndCheck(viaFirst);
    assertThat(load.errors()).isZero();
    assertThat(viaFirst.ranges()).hasSize(2);
  }

  @Test
  void aStalledLeaderIsReplacedAndItsLateWritesAreFencedOut() throws InterruptedException {
    ContainerClient container = first.newContainer("/id", "{}", FOUR_PARTITIONS);
    var load = new CountingLoad(List.of(container, viaSecond(container)), 3);
    load.awaitProgress();

    firstStore.stall();
    load.awaitProgress();
    new PartitionClient(viaSecond(container)).split(0);
    assertThat(servedBy(second, container)).isEqualTo(5);
    firstStore.resume();
    load.awaitProgress();

    load.stopAndCheck(container);
    eventually(() -> servedBy(second, container) < 5);
  }

  @Test
  void aRecordingHoldsWhatEveryNodeServed() throws InterruptedException {
    ContainerClient container = second.newContainer("/id", "{}", FOUR_PARTITIONS);
    ContainerClient viaFirst = first.client().container(container.name());
    assertThat(container.key()).isPresent();
    eventually(() -> servedBy(first, container) == 2 && servedBy(second, container) == 2);
    for (int n = 0; n < 20; n++) {
      JsonObject item = json("{'id':'%d','stock':1}", n);
      var key = PartitionKey.of(item.get("id"));
      container.createItem(key, item, new Headers()).join().orThrow();
      container.replaceItem(key, json("{'id':'%d','stock':2}", n), new Headers()).join().orThrow();
      (n % 2 == 0 ? container : viaFirst)
          .query("SELECT * FROM c WHERE c.stock > " + n, new Headers())
          .documents();
    }

    Recorded recorded =
        second.client().get(container.name().orreryPath("recording"), Recorded.class);

    assertThat(recorded.operations()).isEqualTo(60);
    assertThat(recorded.items()).hasSize(20);
    assertThat(recorded.mix().objects("operations"))
        .hasSize(3)
        .extracting(operation -> operation.get("perSecond"))
        .containsOnly(recorded.mix().get("operations").get(0).get("perSecond"));
    assertThat(recorded.mix().toString()).contains("/stock", "c.stock > @value1");
  }

  @Test
  void aDeletedContainerIsGoneFromEveryNodeAtOnce() {
    ContainerClient container = first.newContainer("/id");
    first.create(container, json("{'id':'a'}")).orThrow();
    assertThat(viaSecond(container).items(new Headers()).documents()).hasSize(1);

    container.delete();
    assertThat(viaSecond(container).key()).isEmpty();
    container.create(CountingLoad.KEY, new Headers());
    assertThat(viaSecond(container).items(new Headers()).documents()).isEmpty();
  }

  @Test
  void aDeletedContainersDataIsRemovedInSteps() throws InterruptedException {
    ContainerClient container = first.newContainer("/id");
    int serial = first.live(container).serial();
    var rows = new Batch();
    IntStream.range(0, 1_200).forEach(i -> rows.put(Table.ORDER.key(serial, i), new byte[1]));
    shared.write(rows);
    ContainerClient neighbour = first.newContainer("/id");
    first.create(neighbour, json("{'id':'a'}")).orThrow();

    container.delete();
    eventually(() -> shared.get(AccountTable.DISCARDS.key(serial)) == null);

    assertThat(Audit.of(shared).problems()).isEmpty();
    assertThat(neighbour.items(new Headers()).documents()).hasSize(1);
  }

  @Test
  void aPartitionHasOneBudgetWhicheverNodeIsAsked() throws InterruptedException {
    ContainerClient container =
        first.newContainer("/id", "{}", new Headers().set(Header.OFFER_THROUGHPUT, 400));
    eventually(
        () ->
            viaSecond(container).key().isPresent()
                && servedBy(first, container) + servedBy(second, container) == 1);
    double admitted = 0;
    for (int i = 0; i < 150; i++) {
      TestServer node = i % 2 == 0 ? first : second;
      Reply reply = node.create(node.client().container(container.name()), json("{'id':'i%d'}", i));
      admitted += reply.isSuccess() ? reply.charge() : 0;
    }
    assertThat(admitted).isBetween(380.0, 420.0);
    eventually(
        () -> new PartitionClient(container).report().partitions().get(0).use().throttled() > 50);
  }

  @Test
  void anOnlineCopyGoesOnWhenItsNodeLeaves() throws InterruptedException {
    ContainerClient source = first.newContainer("/id", "{}", FOUR_PARTITIONS);
    var load = new CountingLoad(List.of(viaSecond(source)), 2);
    var jobs = new JobClient(second.client());
    String name =
        jobs.copy(
                JsonRecords.parse(
                    Json.toBytes(
                        json(
                            "{'source':'%s','destination':'db/copy','online':true,'unthrottled':true}",
                            source.name())),
                    CopyRequest.class))
            .name();
    eventually(() -> jobs.read(name).progress().copied() > 12);

    first.close();
    load.awaitProgress();
    load.stopAndCheck(viaSecond(source));
    jobs.act(name, JobAction.COMPLETE);
    eventually(() -> jobs.read(name).state() == JobReport.State.COMPLETED);

    String sql = "SELECT c.id, c.n FROM c ORDER BY c.id";
    assertThat(
            second
                .client()
                .container(ContainerName.parse("db/copy"))
                .query(sql, new Headers())
                .documents())
        .isEqualTo(viaSecond(source).query(sql, new Headers()).documents());
  }

  @Test
  void onlyANodeMayUseTheRoutesBetweenNodes() throws IOException, InterruptedException {
    assertThat(
            first
                .client()
                .send(Verb.POST, Peers.FORWARD, new Headers(), new byte[8])
                .join()
                .status())
        .isEqualTo(401);
    HttpRequest unsigned =
        HttpRequest.newBuilder(first.endpoint().resolve(Peers.NEWS.toString()))
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    assertThat(HttpClient.newHttpClient().send(unsigned, BodyHandlers.discarding()).statusCode())
        .isEqualTo(401);
  }

  @Test
  void aSingleServersDataMovesOnlyIntoANewCluster(@TempDir Path data) {
    ContainerName name;
    List<JsonValue> items;
    try (var single = new TestServer(ServerSettings.throwaway().withData(data), clock)) {
      ContainerClient container = single.newContainer("/id", "{}", FOUR_PARTITIONS);
      IntStream.range(0, 20).forEach(i -> single.create(container, json("{'id':'i%d'}", i)));
      name = container.name();
      // As a restore from an earlier cluster's backup leaves it, before more items are made.
      byte[] reserved = ByteBuffer.allocate(Long.BYTES).putLong(5).array();
      byte[] key = ClusterKeys.numbers(single.live(container));
      single.engine().store().write(new Batch().put(key, reserved));
      items = container.items(new Headers()).documents();
    }
    try (Store source = RocksStore.open(data.resolve("store"));
        Store fresh = RocksStore.inMemory()) {
      assertThatThrownBy(() -> ClusterStores.fill(shared, source)).hasMessageContaining("in use");
      ClusterStores.fill(fresh, source);
      try (TestServer moved = node(new StalledStore(fresh))) {
        ContainerClient container = moved.client().container(name);
        assertThat(container.items(new Headers()).documents()).isEqualTo(items);
        moved.create(container, json("{'id':'late'}")).orThrow();
        assertThat(container.items(new Headers()).documents()).hasSize(21).startsWith(items.get(0));
      }
    }
  }
}
