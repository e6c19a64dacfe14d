package io.orrery.api.items;

import static io.orrery.api.items.ItemRequests.ALL_VERSIONS;
import static io.orrery.api.items.ItemRequests.key;
import static io.orrery.api.items.ItemRequests.on;
import static io.orrery.api.items.ItemRequests.put;
import static io.orrery.api.items.ItemRequests.results;
import static io.orrery.api.items.ItemRequests.statuses;
import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
  private static final ManualClock CLOCK = new ManualClock();
  private static final TestServer SERVER = new TestServer(ServerSettings.throwaway(), CLOCK);

  private static final String GENOA = "['genoa']";

  private final ItemRequests port = new ItemRequests(SERVER.newContainer("/port"));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static String item(String id) {
    return "{'id':'%s','port':'genoa'}".formatted(id);
  }

  @Test
  void anEmptyKeyServesAContainerThatHasNone() {
    String definition = "{'partitionKey':{'paths':['/_partitionKey'],'systemKey':true}}";
    var plain = new ItemRequests(SERVER.newContainer("/port", definition, new Headers()));
    String create = "{'operationType':'Create','partitionKey':'[]','resourceBody':{'id':'a'}}";
    String read = "{'operationType':'Read','partitionKey':'[]','id':'a'}";

    assertThat(statuses(plain.bulk(new Headers(), List.of(create)))).containsExactly(201);
    assertThat(statuses(plain.batch("[]", read))).containsExactly(200);
  }

  private static List<String> creates(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> put("Create", "{'id':'i%d','port':'p%d'}".formatted(i, i)))
        .toList();
  }

  @Test
  void operationsSeeEachOtherAndAreChargedTogether() {
    Reply reply =
        port.batch(
            GENOA,
            put("Create", item("a")),
            put("Upsert", item("b")),
            put("Replace", "{'id':'a','port':'genoa','n':1}"),
            "{'operationType':'Patch','id':'a','resourceBody':[{'op':'incr','path':'/n','value':2}]}",
            on("Read", "a"),
            on("Delete", "b"));

    assertThat(reply.status()).isEqualTo(200);
    assertThat(statuses(reply)).containsExactly(201, 201, 200, 200, 200, 204);
    assertThat(results(reply).get(4).get("resourceBody")).isEqualTo(port.read(GENOA, "a").json());
    assertThat(port.stored(GENOA, "a")).isEqualTo(json("{'id':'a','port':'genoa','n':3}"));
    assertThat(port.ids()).containsExactly("a");
    double sum =
        results(reply).stream()
            .mapToDouble(result -> Double.parseDouble(result.get("requestCharge").toString()))
            .sum();
    assertThat(reply.charge()).isCloseTo(sum, within(0.05)).isGreaterThan(30);
  }

  @Test
  void oneFailureUndoesAll() {
    port.create(GENOA, item("taken"));
    String before = port.now();

    Reply reply =
        port.batch(
            GENOA, put("Create", item("a")), put("Create", item("taken")), on("Delete", "taken"));

    assertThat(reply.status()).isEqualTo(207);
    assertThat(statuses(reply)).containsExactly(424, 409, 424);
    assertThat(port.ids()).containsExactly("taken");
    assertThat(port.now()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          404 | {'operationType':'Read','id':'none'}
          412 | {'operationType':'Delete','id':'a','ifMatch':'stale'}
          400 | {'operationType':'Delete'}
          400 | {'operationType':'Create','resourceBody':[]}
          400 | {'operationType':'Create','resourceBody':{'id':'b','port':'bari'}}
          400 | {'operationType':'Patch','id':'a','resourceBody':[{'op':'remove','path':'/x'}]}
          """)
  void theCulpritHasItsOwnStatus(int status, String operation) {
    assertThat(statuses(port.batch(GENOA, put("Create", item("a")), operation)))
        .containsExactly(424, status);
    assertThat(port.ids()).isEmpty();
  }

  @Test
  void aPrefixOfTheKeyIsRefused() {
    var fleet = new ItemRequests(SERVER.newContainer("/fleet,/boat"));
    Reply reply = fleet.batch("['north']", put("Create", "{'id':'a','fleet':'north','boat':'b1'}"));
    assertThat(reply.status()).isEqualTo(400);
    assertThat(fleet.ids()).isEmpty();
  }

  @Test
  void requestsPastALimitAreRefusedWhole() {
    String large = "{'id':'%s','port':'genoa','pad':'" + "x".repeat(1_110_000) + "'}";
    assertThat(port.batch(GENOA).status()).isEqualTo(400);
    assertThat(port.batch(GENOA, on("Fly", "a")).status()).isEqualTo(400);
    assertThat(port.bulk(new Headers(), creates(101)).status()).isEqualTo(400);
    assertThat(
            port.batch(
                    GENOA, put("Create", large.formatted("a")), put("Create", large.formatted("b")))
                .status())
        .isEqualTo(413);
    assertThat(port.ids()).isEmpty();

    port.create(GENOA, large.formatted("a"));
    Reply reads = port.bulk(key(GENOA), Collections.nCopies(6, on("Read", "a")));
    assertThat(statuses(reads)).containsExactly(200, 200, 200, 200, 413, 413);
  }

  @Test
  void concurrentBatchesAreIsolated() {
    port.create(GENOA, "{'id':'a','port':'genoa','n':0}");
    port.create(GENOA, "{'id':'b','port':'genoa','n':0}");
    String add =
        "{'operationType':'Patch','id':'%s','resourceBody':[{'op':'incr','path':'/n','value':1}]}";

    List<List<JsonValue>> outcomes =
        IntStream.range(0, 100)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> results(port.batch(GENOA, add.formatted("a"), add.formatted("b")))))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();

    assertThat(outcomes)
        .allSatisfy(
            pair ->
                assertThat(pair.get(0).get("resourceBody").get("n"))
                    .isEqualTo(pair.get(1).get("resourceBody").get("n")));
    assertThat(port.stored(GENOA, "b").integer("n")).contains(100L);
  }

  @Test
  void bulkOperationsFailAloneAndKeepTheirOrder() {
    List<String> operations =
        List.of(
            put("Create", item("a")),
            put("Create", item("a")),
            on("Delete", "a"),
            put("Upsert", "{'id':'a','port':'genoa','n':2}"),
            put("Create", "{'id':'a','port':'bari'}"));

    assertThat(statuses(port.bulk(new Headers(), operations)))
        .containsExactly(201, 409, 400, 200, 201);
    assertThat(port.stored(GENOA, "a").integer("n")).contains(2L);
  }

  @Test
  void bulkStopsAtAFailureUnlessAskedToGoOn() {
    List<String> operations =
        List.of(put("Create", item("a")), on("Read", "none"), put("Create", item("b")));
    assertThat(statuses(port.batch(key(GENOA).set(Header.BATCH_ATOMIC, "false"), operations)))
        .containsExactly(201, 404, 424);
    assertThat(port.ids()).containsExactly("a");
  }

  @Test
  void bulkKeepsToItsRangeAndLearnsOfASplit() {
    new PartitionClient(port.container()).split(0);

    Reply stale = port.bulk(new Headers().set(Header.RANGE_ID, "0"), creates(20));
    assertThat(List.of(stale.status(), stale.substatus())).containsExactly(410, 1002);

    assertThat(statuses(port.bulk(new Headers().set(Header.RANGE_ID, "1"), creates(20))))
        .containsOnly(201, 400);
    port.bulk(new Headers().set(Header.RANGE_ID, "2"), creates(20));
    assertThat(port.ids()).hasSize(20);
  }

  @Test
  void aSpentBudgetThrottlesTheRestOfABulkAndAWholeBatch() {
    var small =
        new ItemRequests(
            SERVER.newContainer("/port", "{}", new Headers().set(Header.OFFER_THROUGHPUT, 400)));

    Reply reply = small.bulk(new Headers(), creates(100));

    int stored = statuses(reply).indexOf(429);
    assertThat(stored).isEqualTo((int) Math.ceil(400 / (reply.charge() / stored)));
    assertThat(statuses(reply).subList(stored, 100)).containsOnly(429);
    assertThat(results(reply).get(99).get("retryAfterMilliseconds").isDefined()).isTrue();
    assertThat(small.batch(GENOA, put("Create", item("a"))).status()).isEqualTo(429);
    CLOCK.advance(Duration.ofSeconds(2));
    assertThat(small.ids()).hasSize(stored);
  }

  @Test
  void aBatchCannotGrowAFullLogicalPartition() {
    var scaled =
        new ItemRequests(
            SERVER.newContainer("/port", "{}", new Headers().set(Header.STORAGE_SCALE, 1_000_000)));
    String large = "{'id':'%s','port':'genoa','pad':'" + "x".repeat(12_000) + "'}";

    Reply reply =
        scaled.batch(
            GENOA, put("Create", large.formatted("a")), put("Create", large.formatted("b")));

    assertThat(statuses(reply)).containsExactly(424, 403);
    assertThat(scaled.ids()).isEmpty();
  }

  @Test
  void deletingByKeyEmptiesThatLogicalPartitionAlone() {
    var fleet = new ItemRequests(SERVER.newContainer("/fleet,/boat"));
    for (int part = 0; part < 3; part++) {
      String template = "{'id':'" + part + "-%d','fleet':'north','boat':'b1'}";
      fleet.bulk(
          new Headers(),
          IntStream.range(0, 90).mapToObj(i -> put("Create", template.formatted(i))).toList());
    }
    fleet.create("['north','b10']", "{'id':'kept','fleet':'north','boat':'b10'}");
    String before = fleet.now();

    assertThat(fleet.deleteAll("['north']").status()).isEqualTo(400);
    Reply reply = fleet.deleteAll("['north','b1']");

    assertThat(reply.status()).isEqualTo(200);
    assertThat(reply.charge()).isGreaterThan(270 * 5);
    assertThat(fleet.ids()).containsExactly("kept");
    assertThat(fleet.drain(ALL_VERSIONS, new Headers(), before).rows()).hasSize(270);
    assertThat(SERVER.live(fleet.container()).layout().size().items()).isEqualTo(1);
    assertThat(fleet.deleteAll("['north','b1']").status()).isEqualTo(200);
  }
}
