package io.orrery.engine.statistics;

import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;

/**
 * Finds the heaviest keys, and the heaviest prefixes of each length, in bounded memory. Weights are
 * exact up to 96 distinct keys. Beyond that they are lower bounds, short by under 3% of the total.
 *
 * <p>Updating it is the dearest part of metering, so a long stream of requests is sampled.
 */
final class KeySketch {
  private static final int SLOTS = 128;
  private static final int KEPT_PER_LEVEL = 16;
  private static final int COUNTED_IN_FULL = 1000;
  private static final int SAMPLE_ONE_IN = 8;

  private final List<ItemsSketch<Prefix>> levels = new ArrayList<>();
  private long offered;

  /** Compared by 64 bits of its hash: following a key's values would miss the cache each time. */
  private record Prefix(long fingerprint, PartitionKey whole, int length) {
    static Prefix of(LogicalKey key, int length) {
      byte[] hash = key.hash().bytes();
      int covered = hash.length * length / key.value().size();
      return new Prefix(MurmurHash3.hash128x64(hash, 0, covered, 0)[0], key.value(), length);
    }

    PartitionKey value() {
      return whole.prefix(length);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Prefix prefix && prefix.fingerprint == fingerprint;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(fingerprint);
    }
  }

  void add(LogicalKey key, long weight) {
    if (++offered <= COUNTED_IN_FULL) {
      count(key, weight);
    } else if (ThreadLocalRandom.current().nextInt(SAMPLE_ONE_IN) == 0) {
      count(key, weight * SAMPLE_ONE_IN);
    }
  }

  private void count(LogicalKey key, long weight) {
    int depth = key.value().size();
    while (levels.size() < depth) {
      levels.add(new ItemsSketch<>(SLOTS));
    }
    for (int length = 1; length <= depth; length++) {
      levels.get(length - 1).update(Prefix.of(key, length), weight);
    }
  }

  /** Only keys that surely stand out are given, so an even load over many keys gives none. */
  Map<PartitionKey, Long> heaviest() {
    Map<PartitionKey, Long> weights = new HashMap<>();
    for (ItemsSketch<Prefix> level : levels) {
      Arrays.stream(level.getFrequentItems(ErrorType.NO_FALSE_POSITIVES))
          .limit(KEPT_PER_LEVEL)
          .forEach(row -> weights.put(row.getItem().value(), row.getLowerBound()));
    }
    return Map.copyOf(weights);
  }
}
