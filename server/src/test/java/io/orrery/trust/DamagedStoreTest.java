package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.engine.audit.Audit;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.model.JsonObject;
import io.orrery.server.ServerSettings;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import io.orrery.store.StoreException;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage to a store's files is harmless or is reported. It never changes an answer. */
class DamagedStoreTest {
  private final SplittableRandom random = new SplittableRandom(Effort.SEED);

  @TempDir Path folder;

  private List<JsonObject> items;

  private static TestServer serve(Path data) {
    return new TestServer(ServerSettings.throwaway().withData(data), Clock.systemUTC());
  }

  /**
   * A data directory as a crash leaves it: some items in a table file, and some only in the log.
   */
  private Path crashed() throws IOException {
    Path data = folder.resolve("original");
    Path copy = folder.resolve("crashed");
    try (TestServer server = serve(data)) {
      String unique = "{'defaultTtl':-1,'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/id']}]}}";
      Data.create(server.client(), "c", "/key", unique);
      for (int i = 0; i < 80; i++) {
        if (i == 40) {
          server.restart();
        }
        JsonObject item =
            json(
                "{'id':'%d','key':%d,'ttl':9999,'note':'%s'}",
                i % 70, i % 7, Data.noise(random, 300));
        server.upsert(Data.container(server.client(), "c"), item).orThrow();
      }
      items = Data.items(Data.container(server.client(), "c"));
      FileUtils.copyDirectory(data.toFile(), copy.toFile());
    }
    return copy;
  }

  private Path copyOf(Path data) throws IOException {
    Path copy = Files.createTempDirectory(folder, "copy");
    FileUtils.copyDirectory(data.toFile(), copy.toFile());
    return copy;
  }

  private static List<Path> files(Path data, String pattern) throws IOException {
    try (Stream<Path> files = Files.list(data.resolve("store"))) {
      return files
          .filter(
              file -> file.getFileName().toString().matches(pattern) && file.toFile().length() > 0)
          .sorted()
          .toList();
    }
  }

  @Test
  void aFlippedBitACutOrALostFileNeverChangesAnAnswer() throws IOException {
    Path sound = crashed();
    int trials = Effort.of("damages", 15, 1500);
    int reported = 0;
    for (int trial = 0; trial < trials; trial++) {
      Path data = copyOf(sound);
      List<Path> files = files(data, ".*\\.(sst|log)|MANIFEST.*|CURRENT|orrery.*");
      String damage = damage(files.get(trial % files.size()), trial / files.size() % 3);
      boolean verified = isVerified(data);
      boolean served = servesEverything(data, damage);
      assertThat(served || !verified).as("verify noticed that %s", damage).isTrue();
      reported += served ? 0 : 1;
      FileUtils.deleteDirectory(data.toFile());
    }
    assertThat(reported).isPositive();
    System.out.printf(
        "Seed %d: %,d damaged stores, of which %,d were reported%n", Effort.SEED, trials, reported);
  }

  private String damage(Path file, int how) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int place = random.nextInt(bytes.length);
    if (how == 0) {
      bytes[place] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, bytes);
    } else if (how == 1) {
      Files.write(file, Arrays.copyOf(bytes, place));
    } else {
      Files.delete(file);
    }
    return "%s was %s at %d"
        .formatted(file.getFileName(), List.of("flipped", "cut", "deleted").get(how), place);
  }

  private static boolean isVerified(Path data) {
    try {
      return Data.audit(data).problemCount() == 0;
    } catch (StoreException reported) {
      return false;
    }
  }

  private boolean servesEverything(Path data, String damage) {
    try (TestServer server = serve(data)) {
      assertThat(Data.items(Data.container(server.client(), "c"))).as(damage).isEqualTo(items);
      return true;
    } catch (StoreException | ClientException reported) {
      assertThat(reported).as(damage).hasMessageContaining("store");
      return false;
    }
  }

  @Test
  void aDamagedLogIsLeftAsItIsUntilItIsSalvaged() throws IOException {
    Path data = crashed();
    Path log = files(data, ".*\\.log").get(0);
    byte[] bytes = Files.readAllBytes(log);
    bytes[bytes.length / 2] ^= 1;
    Files.write(log, bytes);

    assertThatThrownBy(() -> serve(data)).hasMessageContaining("is damaged");
    assertThat(Data.run(1, "verify", "--data", data)).contains("--salvage");
    assertThat(log).hasBinaryContent(bytes);
    assertThat(Data.run(0, "verify", "--data", data, "--salvage"))
        .containsPattern("holds [56]\\d items");
    serve(data).close();
  }

  @Test
  void verifyNoticesAnEntryLostFromAnyTable() throws IOException {
    Path sound = crashed();
    int serial;
    try (TestServer server = serve(sound)) {
      serial = server.live(Data.container(server.client(), "c")).serial();
      assertThat(Data.run(1, "verify", "--data", sound)).contains("in use");
    }
    assertThat(Data.run(0, "verify", "--data", sound)).contains("70 items", "is sound");
    try (Store store = RocksStore.open(sound.resolve("store"))) {
      for (Table table :
          List.of(
              Table.ITEMS,
              Table.LOG,
              Table.ORDER,
              Table.RANGES,
              Table.SIZES,
              Table.UNIQUE,
              Table.EXPIRY,
              Table.VERSIONS)) {
        try (Cursor entries = store.scan(table.start(serial), table.end(serial))) {
          assertThat(entries.next()).isTrue();
          store.write(new Batch().delete(entries.key()));
          assertThat(Audit.of(store).problems()).as("%s", table).isNotEmpty();
          store.write(new Batch().put(entries.key(), entries.value()));
        }
      }
      store.write(new Batch().put(Table.ITEMS.key(serial + 1, 0), new byte[1]));
    }
    assertThat(Data.run(1, "verify", "--data", sound))
        .contains("belongs to no container", "1 problem");
    assertThat(Data.run(1, "verify", "--data", folder.resolve("none")))
        .contains("not an Orrery data");
  }

  @ParameterizedTest(name = "stopped at once: {0}")
  @ValueSource(booleans = {false, true})
  @Timeout(60)
  void aDeletedContainerGivesItsSpaceBack(boolean stoppedAtOnce) throws Exception {
    Path data = folder.resolve("data");
    try (TestServer server = serve(data)) {
      ContainerClient large = Data.create(server.client(), "large", "/id", "{}");
      for (int i = 0; i < 8; i++) {
        server
            .create(large, json("{'id':'%d','note':'%s'}", i, Data.noise(random, 1 << 20)))
            .orThrow();
      }
      server.restart();
      assertThat(tableBytes(data)).isGreaterThan(6 << 20);
      Data.container(server.client(), "large").delete();
      if (stoppedAtOnce) {
        server.restart();
      }
      Data.await(() -> tableBytes(data) < 100_000);
    }
  }

  private static long tableBytes(Path data) throws IOException {
    return files(data, ".*\\.sst").stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
