package io.orrery.diagnose.survey;

import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyHash;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Ranges in the order of their keys' hashes. The logs give neither bounds nor the key's version,
 * but only the right version keeps each range's keys together.
 */
record HashOrder(HashScheme scheme, List<PartitionLoad> partitions) {
  private record Hashed(KeyHash hash, PartitionLoad partition) {}

  static HashOrder of(List<PartitionLoad> partitions, int levels) {
    HashScheme scheme = levels > 1 ? HashScheme.HIERARCHICAL : HashScheme.V2;
    List<PartitionLoad> runs = runs(partitions, scheme);
    if (levels == 1) {
      List<PartitionLoad> oldRuns = runs(partitions, HashScheme.V1);
      if (oldRuns.size() < runs.size()) {
        scheme = HashScheme.V1;
        runs = oldRuns;
      }
    }
    return new HashOrder(
        scheme, Stream.concat(runs.stream(), partitions.stream()).distinct().toList());
  }

  /** The owner of each stretch of keys, in hash order. */
  private static List<PartitionLoad> runs(List<PartitionLoad> partitions, HashScheme scheme) {
    List<Hashed> keys = new ArrayList<>();
    for (PartitionLoad partition : partitions) {
      partition.someKeys().forEach(key -> keys.add(new Hashed(scheme.hash(key), partition)));
    }
    keys.sort(Comparator.comparing(Hashed::hash));
    List<PartitionLoad> runs = new ArrayList<>();
    for (Hashed key : keys) {
      if (runs.isEmpty() || runs.get(runs.size() - 1).id() != key.partition().id()) {
        runs.add(key.partition());
      }
    }
    return runs;
  }
}
