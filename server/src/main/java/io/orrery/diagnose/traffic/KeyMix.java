package io.orrery.diagnose.traffic;

import io.orrery.partition.PartitionKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Who spends a partition's request units.
 *
 * @param shares those of the keys and prefixes that stand out; a prefix's includes its keys'
 * @param unkeyed the share of requests that name no key, such as queries across partitions
 */
public record KeyMix(Map<PartitionKey, Double> shares, double unkeyed) {
  public static final KeyMix NONE = new KeyMix(Map.of(), 0);

  public double shareOf(PartitionKey key) {
    return shares.getOrDefault(key, 0.0);
  }

  /** The keys and prefixes, greatest share first. */
  public List<PartitionKey> ranked() {
    return shares.keySet().stream()
        .sorted(
            Comparator.comparingDouble((PartitionKey key) -> -Figures.rounded(shareOf(key), 4))
                .thenComparing(PartitionKey::size)
                .thenComparing(PartitionKey::toString))
        .toList();
  }

  /** The mean of several mixes, by their weights. */
  static KeyMix blend(List<KeyMix> mixes, double[] weights) {
    double total = Arrays.stream(weights).sum();
    Map<PartitionKey, Double> shares = new HashMap<>();
    double unkeyed = 0;
    for (int index = 0; index < weights.length; index++) {
      if (weights[index] > 0) {
        double weight = weights[index] / total;
        mixes
            .get(index)
            .shares()
            .forEach((key, share) -> shares.merge(key, share * weight, Double::sum));
        unkeyed += mixes.get(index).unkeyed() * weight;
      }
    }
    return new KeyMix(shares, unkeyed);
  }
}
