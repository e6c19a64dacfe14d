package io.orrery.engine.indexing;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.catalog.Container;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexesTest {
  private static final String SUM = "SELECT VALUE SUM(c.n) FROM c WHERE c.n > 0";

  @TempDir private Path data;
  private final ManualClock clock = new ManualClock();

  private TestServer start(boolean follows) {
    EngineSettings engine = EngineSettings.DEFAULT.withIndex(new IndexSettings(10, follows));
    return new TestServer(ServerSettings.throwaway().withData(data).withEngine(engine), clock);
  }

  private static ContainerClient indexedContainer(TestServer server) {
    ContainerClient container = server.newContainer("/k");
    for (int i = 1; i <= 20; i++) {
      server.create(container, json("{'id':'i%d','k':%d,'n':%d}", i, i, i)).orThrow();
    }
    server.engine().indexes().catchUp(server.live(container));
    return container;
  }

  /** Checks the sum as the index is now, and again once it has caught up. */
  private static void checkSum(TestServer server, ContainerName name, int expected) {
    ContainerClient container = server.client().container(name);
    assertThat(container.query(SUM, new Headers()).documents())
        .containsExactly(JsonNumber.of(expected));
    server.engine().indexes().catchUp(server.live(container));
    assertThat(server.engine().indexes().lag(server.live(container))).isPresent();
    assertThat(container.query(SUM, new Headers()).documents())
        .containsExactly(JsonNumber.of(expected));
  }

  @Test
  void aSavedIndexCatchesUpWithWhatItMissed() {
    try (TestServer server = start(false)) {
      ContainerClient container = indexedContainer(server);
      server.upsert(container, json("{'id':'i1','k':1,'n':101}"));
      server.restart();

      assertThat(data.resolve("index")).isDirectoryRecursivelyContaining("glob:**/segments_*");
      checkSum(server, container.name(), 310);
    }
  }

  @Test
  void aDamagedIndexIsRebuilt() throws IOException {
    ContainerName name;
    try (TestServer server = start(true)) {
      name = indexedContainer(server).name();
    }
    for (var file :
        FileUtils.listFiles(data.resolve("index").toFile(), new String[] {"dvd", "ustb"}, true)) {
      byte[] bytes = Files.readAllBytes(file.toPath());
      bytes[bytes.length / 2] ^= 1;
      Files.write(file.toPath(), bytes);
    }
    try (TestServer server = start(true)) {
      checkSum(server, name, 210);
    }
  }

  @Test
  void anIndexThatRetentionHasOvertakenStartsAgain() {
    try (TestServer server = start(false)) {
      ContainerClient container = indexedContainer(server);
      container
          .deleteItem(PartitionKey.of(JsonNumber.of(20)), "i20", new Headers())
          .join()
          .orThrow();
      clock.advance(Duration.ofDays(2));
      server.engine().housekeeper().sweep();

      checkSum(server, container.name(), 190);
    }
  }

  @ParameterizedTest
  @CsvSource({"ASC, 5", "DESC, 5", "ASC, 1"})
  void stringsThatDifferOnlyPastTheirTermsComeInOrder(String direction, int starts) {
    try (TestServer server = start(false)) {
      ContainerClient container = server.newContainer("/k");
      var random = new SplittableRandom(starts);
      String sql = "SELECT VALUE c.id FROM c ORDER BY c.s " + direction;
      for (int i = 0; i < 40; i++) {
        String text = random.nextInt(starts) + "x".repeat(252 + random.nextInt(2) * 3) + i % 3;
        server.create(container, json("{'id':'i%d','k':1,'s':'%s'}", i, text)).orThrow();
      }
      server.create(container, json("{'id':'none','k':1}")).orThrow();
      List<JsonValue> scanned = container.query(sql, new Headers()).documents();

      server.engine().indexes().catchUp(server.live(container));
      assertThat(container.query(sql, new Headers().set(Header.MAX_ITEM_COUNT, 1)).documents())
          .hasSize(41)
          .isEqualTo(scanned);
    }
  }

  @Test
  void aDeletedContainerLeavesNoIndex() {
    try (TestServer server = start(false)) {
      ContainerClient container = indexedContainer(server);
      Container live = server.live(container);
      container.delete();
      server.engine().indexes().catchUp(live);

      assertThat(data.resolve("index")).isEmptyDirectory();
    }
  }

  @Test
  void aQuerySeesEveryAcknowledgedWriteWhileTheIndexFollows() {
    try (TestServer server = start(true)) {
      ContainerClient container = indexedContainer(server);
      for (int round = 1; round <= 300; round++) {
        server.upsert(container, json("{'id':'i1','k':1,'n':%d}", round)).orThrow();
        assertThat(container.query(SUM, new Headers()).documents())
            .containsExactly(JsonNumber.of(209 + round));
      }
    }
  }

  @Test
  void writersWaitOnlyWhileABuiltIndexIsFarBehind() {
    var backlog = new Backlog();
    IntStream.range(0, 50_000).forEach(i -> assertThat(backlog.add()).isNull());

    backlog.setBrakes(true);
    CompletableFuture<Void> room = backlog.add();
    backlog.remove(1_000);
    assertThat(room).isNotDone();

    backlog.remove(48_000);
    assertThat(room).isDone();
    assertThat(backlog.add()).isNull();
  }
}
