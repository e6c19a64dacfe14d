package io.orrery.engine.statistics;

import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;

/**
 * Finds the heaviest keys, and the heaviest prefixes of each length, in bounded memory. Weights are
 * exact up to 96 distinct keys. Beyond that they are lower bounds, short by under 3% of the total.
 */
final class KeySketch {
  private static final int SLOTS = 128;
  private static final int KEPT_PER_LEVEL = 16;

  private final List<ItemsSketch<PartitionKey>> levels = new ArrayList<>();

  void add(PartitionKey key, long weight) {
    while (levels.size() < key.size()) {
      levels.add(new ItemsSketch<>(SLOTS));
    }
    for (int length = 1; length <= key.size(); length++) {
      levels.get(length - 1).update(length == key.size() ? key : key.prefix(length), weight);
    }
  }

  /** Only keys that surely stand out are given, so an even load over many keys gives none. */
  Map<PartitionKey, Long> heaviest() {
    Map<PartitionKey, Long> weights = new HashMap<>();
    for (ItemsSketch<PartitionKey> level : levels) {
      Arrays.stream(level.getFrequentItems(ErrorType.NO_FALSE_POSITIVES))
          .limit(KEPT_PER_LEVEL)
          .forEach(row -> weights.put(row.getItem(), row.getLowerBound()));
    }
    return Map.copyOf(weights);
  }
}
