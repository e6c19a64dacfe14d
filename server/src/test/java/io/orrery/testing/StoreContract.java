package io.orrery.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import io.orrery.store.StoreConflict;
import io.orrery.store.StoreReader;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every store must do, checked against a sorted map of hex strings, which sort as unsigned
 * bytes do.
 */
public abstract class StoreContract {
  private static final HexFormat HEX = HexFormat.of();
  private static final String[] KEY_BYTES = {"00", "01", "7f", "80", "ff"};

  /** Opens the store, which is empty at the start of each test and keeps its data within one. */
  protected abstract Store open();

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2})
  public void agreesWithASortedMapThroughSnapshotsAndReopening(long seed) {
    var random = new Random(seed);
    NavigableMap<String, String> model = new TreeMap<>();
    for (int life = 0; life < 2; life++) {
      try (Store store = open()) {
        assertAgrees(store, model, random);
        NavigableMap<String, String> frozen = new TreeMap<>(model);
        try (Snapshot snapshot = store.snapshot()) {
          for (int step = 0; step < 10; step++) {
            store.write(randomBatch(random, model));
            assertAgrees(store, model, random);
            assertAgrees(snapshot, frozen, random);
          }
        }
      }
    }
  }

  @Test
  public void aBatchThatExpectsAnotherValueStoresNothing() {
    byte[] lease = {1};
    byte[] item = {2};
    try (Store store = open()) {
      store.write(new Batch().expect(lease, null).put(lease, new byte[] {7}));
      for (byte[] wrong : Arrays.asList(null, new byte[] {8})) {
        assertThatThrownBy(() -> store.write(new Batch().expect(lease, wrong).put(item, item)))
            .isInstanceOf(StoreConflict.class);
      }
      assertThat(store.get(item)).isNull();

      store.write(new Batch().expect(lease, new byte[] {7}).put(item, item));
      assertThat(store.get(item)).isEqualTo(item);
    }
  }

  @Test
  public void ofRacingWritersThatExpectOneValueOneWins() {
    byte[] key = {3};
    try (Store store = open()) {
      var wins = new AtomicInteger();
      CompletableFuture<?>[] racers =
          IntStream.range(0, 8)
              .mapToObj(
                  racer ->
                      CompletableFuture.runAsync(
                              () ->
                                  store.write(
                                      new Batch()
                                          .expect(key, null)
                                          .put(key, new byte[] {(byte) racer})),
                              task -> new Thread(task).start())
                          .thenRun(wins::incrementAndGet)
                          .exceptionally(lost -> null))
              .toArray(CompletableFuture<?>[]::new);
      CompletableFuture.allOf(racers).join();
      assertThat(wins).hasValue(1);
    }
  }

  @Test
  public void holdsTheLongestKeysAndValuesAndScansPastAPage() {
    byte[] longKey = new byte[8_000];
    byte[] longValue = new byte[2_200_000];
    new Random(1).nextBytes(longValue);
    var batch = new Batch().put(longKey, longValue);
    IntStream.range(0, 400)
        .forEach(i -> batch.put(new byte[] {9, (byte) (i >> 8), (byte) i}, new byte[0]));
    try (Store store = open()) {
      store.write(batch);
      assertThat(store.get(longKey)).isEqualTo(longValue);
      int count = 0;
      try (Cursor all = store.scan(new byte[0], new byte[] {10})) {
        while (all.next()) {
          count++;
        }
      }
      assertThat(count).isEqualTo(401);
    }
  }

  private static Batch randomBatch(Random random, NavigableMap<String, String> model) {
    var batch = new Batch();
    for (int i = 0; i < 8; i++) {
      String key = randomKey(random);
      if (random.nextInt(4) == 0) {
        batch.delete(HEX.parseHex(key));
        model.remove(key);
      } else {
        String value = HEX.toHexDigits(random.nextInt());
        batch.put(HEX.parseHex(key), HEX.parseHex(value));
        model.put(key, value);
      }
    }
    if (random.nextInt(8) == 0) {
      String from = randomKey(random);
      batch.deleteSpan(HEX.parseHex(from), HEX.parseHex(from + "80"));
      model.subMap(from, from + "80").clear();
    }
    return batch;
  }

  private static void assertAgrees(
      StoreReader store, NavigableMap<String, String> model, Random random) {
    String key = randomKey(random);
    byte[] value = store.get(HEX.parseHex(key));
    assertThat(value == null ? null : HEX.formatHex(value)).isEqualTo(model.get(key));

    NavigableMap<String, String> scanned = new TreeMap<>();
    try (Cursor cursor = store.scan(HEX.parseHex(key), HEX.parseHex("ffffffff"))) {
      while (cursor.next()) {
        String next = HEX.formatHex(cursor.key());
        assertThat(scanned.tailMap(next)).as("keys come in order").isEmpty();
        scanned.put(next, HEX.formatHex(cursor.value()));
      }
    }
    assertThat(scanned).isEqualTo(model.tailMap(key));
  }

  private static String randomKey(Random random) {
    var key = new StringBuilder();
    for (int length = 1 + random.nextInt(3); length > 0; length--) {
      key.append(KEY_BYTES[random.nextInt(KEY_BYTES.length)]);
    }
    return key.toString();
  }
}
