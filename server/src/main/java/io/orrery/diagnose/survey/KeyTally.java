package io.orrery.diagnose.survey;

import io.orrery.diagnose.logs.KeyText;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.partition.PartitionKey;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;

/** Weighs keys and prefixes in bounded memory: exactly up to 384 of them, then within 2%. */
final class KeyTally {
  private static final int SLOTS = 512;
  private static final double WEIGHT_SCALE = 1000;
  private static final double SMALLEST_SHARE = 0.002;
  private static final int MAX_KEYS = 40;

  private final ItemsSketch<String> sketch = new ItemsSketch<>(SLOTS);
  private long total;
  private long unkeyed;

  void add(String key, double amount) {
    long weight = Math.round(amount * WEIGHT_SCALE);
    total += weight;
    if (key.isEmpty()) {
      unkeyed += weight;
    } else if (weight > 0) {
      KeyText.forEachLevel(key, level -> sketch.update(level, weight));
    }
  }

  double total() {
    return total / WEIGHT_SCALE;
  }

  KeyMix mix() {
    if (total == 0) {
      return KeyMix.NONE;
    }
    Map<PartitionKey, Double> shares = new HashMap<>();
    Stream.of(sketch.getFrequentItems(ErrorType.NO_FALSE_POSITIVES))
        .filter(row -> row.getLowerBound() >= SMALLEST_SHARE * total)
        .sorted(
            Comparator.comparingLong((ItemsSketch.Row<String> row) -> -row.getEstimate())
                .thenComparing(ItemsSketch.Row::getItem))
        .limit(MAX_KEYS)
        .forEach(
            row ->
                shares.merge(
                    KeyText.parse(row.getItem()), (double) row.getEstimate() / total, Double::sum));
    return new KeyMix(shares, (double) unkeyed / total);
  }
}
