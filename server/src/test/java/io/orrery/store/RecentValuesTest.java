package io.orrery.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small values are read from memory, and must always be those that the store has. */
class RecentValuesTest {
  /** More than there are slots, so that keys share them. */
  private static final int KEYS = 40_000;

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aReadGivesWhatASnapshotDoes(long seed) {
    var random = new SplittableRandom(seed);
    try (Store store = RocksStore.inMemory()) {
      for (int round = 0; round < 30; round++) {
        var batch = new Batch();
        for (int change = 0; change < 2000; change++) {
          byte[] key = key(random.nextInt(KEYS));
          byte[] value = new byte[random.nextInt(48)];
          random.nextBytes(value);
          if (random.nextInt(5) == 0) {
            batch.delete(key);
          } else {
            batch.put(key, value);
          }
        }
        if (round % 10 == 5) {
          batch.deleteSpan(key(KEYS / 4), key(KEYS / 2));
        }
        store.write(batch);

        try (Snapshot snapshot = store.snapshot()) {
          random
              .ints(2000, 0, KEYS)
              .mapToObj(RecentValuesTest::key)
              .forEach(key -> assertThat(store.get(key)).isEqualTo(snapshot.get(key)));
        }
      }
    }
  }

  private static byte[] key(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }
}
