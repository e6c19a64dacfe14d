package io.orrery.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.server.ServerSettings;
import io.orrery.sql.SqlQuery;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Asks far more of one server with a small heap than it can hold, and then stops it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc and sends SIGTERM")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OverloadTest {
  private static final String ITEMS = "/dbs/db/colls/flood/docs";
  private static final int CONNECTIONS = Effort.of("connections", 400, 5000);

  /** Ten times the benchmarks' 64. */
  private static final int CLIENTS = Effort.of("clients", 200, 640);

  @TempDir private static Path folder;
  private static SmallServer server;
  private static OrreryClient client;
  private static ContainerClient container;

  private final SplittableRandom random = new SplittableRandom(Effort.SEED);

  @BeforeAll
  static void start() throws Exception {
    server = new SmallServer(folder);
    client = server.connect(32);
    container = Flood.newContainer(client);
  }

  @AfterEach
  void theLogHasNoFaultKeyOrItem() throws IOException {
    assertThat(server.log())
        .doesNotContain("ERROR", "OutOf", "Exception", SmallServer.KEY.reveal(), Flood.SECRET);
  }

  @AfterAll
  static void stop() {
    client.close();
    server.close();
  }

  @Test
  @Order(1)
  void stalledClientsDoNotKeepOthersOut() throws Exception {
    List<RawHttp> stalled = stall(CONNECTIONS);
    Flood.upsert(container, TestServer.json("{'id':'meanwhile'}")).join().orThrow();
    assertThat(container.query("SELECT VALUE c.id FROM c", new Headers()).documents())
        .contains(new JsonString("meanwhile"));

    closeAll(stalled);
    awaitRecovery();
  }

  /** A quarter each: idle, stopped in a long head, stopped in a large body, and not reading. */
  private static List<RawHttp> stall(int connections) throws IOException {
    String key = "x-ms-documentdb-partitionkey: [\"large0\"]";
    List<String> beginnings =
        List.of(
            "",
            "GET / HTTP/1.1\r\nx-padding: " + "x".repeat(100_000),
            RawHttp.head(SmallServer.KEY, Verb.POST, ITEMS, key, "content-length: 2000000")
                + " ".repeat(1_999_999),
            RawHttp.head(SmallServer.KEY, Verb.GET, ITEMS + "/large0", key).repeat(10));
    List<RawHttp> stalled = new ArrayList<>();
    for (int n = 0; n < connections; n++) {
      stalled.add(new RawHttp(server.endpoint()).send(beginnings.get(n % beginnings.size())));
    }
    return stalled;
  }

  private static void closeAll(List<RawHttp> connections) throws IOException {
    for (RawHttp connection : connections) {
      connection.close();
    }
  }

  private static void awaitRecovery() throws Exception {
    Data.await(() -> Flood.upsert(container, Flood.large(1)).join().status() == 200);
  }

  @Test
  @Order(2)
  void aFloodIsServedOrPushedBack() throws Exception {
    Map<String, Long> outcomes = flood(CLIENTS, Effort.of("requests", 200, 5000));
    System.out.printf("Seed %d: a flood from %d clients got %s%n", Effort.SEED, CLIENTS, outcomes);

    assertThat(outcomes).containsKey("201/0");
    awaitRecovery();
  }

  private Map<String, Long> flood(int clients, int requests) {
    try (OrreryClient crowd = server.connect(clients)) {
      Map<String, Long> outcomes =
          new Flood(Data.container(crowd, "flood"), random.split()).burst(requests);
      // A client that shares its one thread among hundreds of connections is a slow reader too.
      assertThat(outcomes.keySet()).isSubsetOf("200/0", "201/0", "429/9002", "closed");
      return outcomes;
    }
  }

  @Test
  @Order(3)
  void queriesAtTheirLimitsCanComeTogether() throws Exception {
    int count = Effort.of("heavyQueries", 0, 32);
    assumeThat(count).as("it needs the long form's heap").isPositive();
    ContainerClient lists = Data.create(client, "lists", "/id", "{}");
    Flood.upsert(lists, TestServer.json("{'id':'a','list':[%s]}", numbers(0, 1000)))
        .join()
        .orThrow();
    String rows =
        "SELECT DISTINCT VALUE x * 1000 + y FROM c JOIN x IN c.list JOIN y IN c.list ORDER BY c.id";
    ResourcePath items = lists.name().path().child("docs");
    Headers isQuery = new Headers().set(Header.IS_QUERY, "true");

    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, count)
            .mapToObj(
                n ->
                    n % 2 == 0
                        ? rows
                        : "SELECT c.id FROM c WHERE c.id IN (" + numbers(n, 80_000) + ")")
            .map(
                text ->
                    client.send(
                        Verb.POST, items, isQuery, Json.toBytes(SqlQuery.of(text).toJson())))
            .toList();

    assertThat(replies).map(reply -> reply.join().status()).contains(200).isSubsetOf(200, 400, 429);
    awaitRecovery();
  }

  private static String numbers(int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(","));
  }

  @Test
  @Order(4)
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void aSoakLeaksNothing() throws Exception {
    Duration half = Duration.ofSeconds(Effort.of("soakSeconds", 0, 3600)).dividedBy(2);
    int rounds = soak(half);
    long heap = server.liveMegabytes();
    long resident = server.residentMegabytes();
    long descriptors = server.descriptors();

    rounds += soak(half);
    long laterHeap = server.liveMegabytes();
    System.out.printf(
        "Halfway and after %d rounds: heap %d and %d MB, resident %d and %d MB, descriptors %d and %d%n",
        rounds,
        heap,
        laterHeap,
        resident,
        server.residentMegabytes(),
        descriptors,
        server.descriptors());

    // The margins are for what rises and falls by itself: index buffers, memtables and table files.
    assertThat(laterHeap).isLessThan(heap + 48);
    assertThat(server.residentMegabytes()).isLessThan(resident + 256);
    assertThat(server.descriptors()).isLessThan(descriptors + 60);
  }

  private int soak(Duration length) throws Exception {
    Instant end = Instant.now().plus(length);
    int rounds = 0;
    do {
      List<RawHttp> stalled = stall(8);
      flood(32, 32);
      ContainerClient passing = Data.create(client, "passing", "/id", "{}");
      Flood.upsert(passing, TestServer.json("{'id':'a'}")).join();
      passing.delete();
      closeAll(stalled);
      awaitRecovery();
      rounds++;
    } while (Instant.now().isBefore(end));
    return rounds;
  }

  @Test
  @Order(5)
  void sigtermAnswersEveryWriteThatItStores() throws Exception {
    ContainerClient last = Data.create(client, "last", "/id", "{}");
    List<CompletableFuture<Boolean>> writes = new ArrayList<>();
    for (int n = 0; n < 1000; n++) {
      writes.add(
          Flood.upsert(last, TestServer.json("{'id':'%d'}", n))
              .handle((reply, lost) -> lost == null && reply.isSuccess()));
    }
    assertThat(writes.get(50).join()).isTrue();
    server.terminate();
    long acknowledged = writes.stream().filter(CompletableFuture::join).count();

    try (var restarted =
        new TestServer(
            ServerSettings.throwaway().withData(folder.resolve("data")), Clock.systemUTC())) {
      assertThat(Data.items(Data.container(restarted.client(), "last")))
          .hasSize((int) acknowledged);
    }
  }
}
