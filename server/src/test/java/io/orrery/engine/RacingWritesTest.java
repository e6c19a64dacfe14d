package io.orrery.engine;

import static io.orrery.testing.TestServer.json;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.engine.format.StoreKeys;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import io.orrery.server.ServerSettings;
import io.orrery.store.Cursor;
import io.orrery.testing.TestServer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On disk, so that racers meet while each other's syncs are pending. */
class RacingWritesTest {
  private static final PartitionKey GENOA = PartitionKey.parse("[\"genoa\"]");
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(ServerSettings.throwaway().withData(data), Clock.systemUTC());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void ofRacingCreatesOfOneIdExactlyOneSucceeds() {
    ContainerClient container = server.newContainer("/port");
    for (int round = 0; round < 10; round++) {
      JsonObject item = json("{'id':'a%d','port':'genoa'}", round);
      assertThat(race(64, racer -> container.createItem(GENOA, item, new Headers())))
          .isEqualTo(Map.of(201, 1L, 409, 63L));
    }
  }

  @Test
  void ofRacingDeletesExactlyOneSucceeds() {
    ContainerClient container = server.newContainer("/port");
    server.create(container, json("{'id':'a','port':'genoa'}"));

    assertThat(race(64, racer -> container.deleteItem(GENOA, "a", new Headers())))
        .isEqualTo(Map.of(204, 1L, 404, 63L));
    assertThat(server.live(container).layout().size().bytes()).isZero();
  }

  @Test
  void racingConditionalIncrementsLoseNone() {
    ContainerClient container = server.newContainer("/port");
    server.create(container, json("{'id':'a','port':'genoa','n':0}"));

    assertThat(race(64, racer -> increment(container))).isEqualTo(Map.of(200, 64L));
    assertThat(container.readItem(GENOA, "a", new Headers()).join().json().integer("n"))
        .contains(64L);
  }

  @Test
  void writesRacingTheirContainersDeletionLeaveNothingBehind() {
    ContainerClient container = server.newContainer("/port");
    int serial = server.live(container).serial();

    Map<Integer, Long> statuses =
        race(
            400,
            racer -> {
              if (racer == 200) {
                CompletableFuture.runAsync(container::delete).join();
              }
              JsonObject item = json("{'id':'a%d','port':'genoa'}", racer);
              return container.createItem(GENOA, item, new Headers());
            });

    assertThat(statuses.keySet()).isSubsetOf(201, 404).contains(404);
    try (Cursor left =
        server
            .engine()
            .store()
            .scan(StoreKeys.containerStart(serial), StoreKeys.containerEnd(serial))) {
      assertThat(left.next()).isFalse();
    }
  }

  private static CompletableFuture<Reply> increment(ContainerClient container) {
    return container
        .readItem(GENOA, "a", new Headers())
        .thenApply(Reply::json)
        .thenCompose(
            item -> {
              long next = item.integer("n").orElseThrow() + 1;
              Headers ifMatch = new Headers().set(Header.IF_MATCH, item.requiredString("_etag"));
              return container.replaceItem(GENOA, item.toBuilder().put("n", next).build(), ifMatch);
            })
        .thenCompose(
            reply ->
                reply.status() == 412
                    ? increment(container)
                    : CompletableFuture.completedFuture(reply));
  }

  /** How many racers got each status. */
  private static Map<Integer, Long> race(int racers, IntFunction<CompletableFuture<Reply>> start) {
    List<CompletableFuture<Reply>> replies = IntStream.range(0, racers).mapToObj(start).toList();
    return replies.stream().collect(groupingBy(reply -> reply.join().status(), counting()));
  }
}
