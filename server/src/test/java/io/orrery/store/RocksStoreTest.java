package io.orrery.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the store against a sorted map of hex strings, which sort as unsigned bytes do. */
class RocksStoreTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String[] KEY_BYTES = {"00", "01", "7f", "80", "ff"};

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2})
  void agreesWithASortedMapThroughSnapshotsAndReopening(long seed, @TempDir Path directory) {
    var random = new Random(seed);
    NavigableMap<String, String> model = new TreeMap<>();
    for (int life = 0; life < 3; life++) {
      try (Store store = RocksStore.open(directory)) {
        assertAgrees(store, model, random);
        NavigableMap<String, String> frozen = new TreeMap<>(model);
        try (Snapshot snapshot = store.snapshot()) {
          for (int step = 0; step < 30; step++) {
            store.write(randomBatch(random, model));
            assertAgrees(store, model, random);
            assertAgrees(snapshot, frozen, random);
          }
        }
      }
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
