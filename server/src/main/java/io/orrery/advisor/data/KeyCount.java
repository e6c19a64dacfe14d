package io.orrery.advisor.data;

import io.orrery.model.PropertyPath;
import io.orrery.workload.sample.Frequencies;
import io.orrery.workload.traffic.Keying;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.datasketches.hll.HllSketch;

/** What all the items come to under one candidate key. */
public final class KeyCount {
  private static final int LARGEST_FOLLOWED = 8;

  private final Keying keying;
  private final int[] levels;
  private final HllSketch keys = PathCount.newSketch();
  private final List<Integer> examples;
  private final Frequencies inSample;
  private final long[] followed;
  private final long[] bytes;
  private final long[] items;
  private final LongStream.Builder identities = LongStream.builder();

  /**
   * One of the largest values.
   *
   * @param example the position in the sample of an item that has it
   */
  public record Large(int example, long bytes, long items) {}

  /**
   * Follows the values that are largest in the sample.
   *
   * @param paths those that batches have fingerprints for
   */
  KeyCount(Keying keying, List<PropertyPath> paths, Batch sample) {
    this.keying = keying;
    this.levels = keying.source().paths().stream().mapToInt(paths::indexOf).toArray();
    Map<Long, Large> seen = new LinkedHashMap<>();
    for (int index = 0; index < sample.size(); index++) {

      seen.merge(
          hash(sample, index),
          new Large(index, sample.bytes(index), 1),
          (old, added) -> new Large(old.example(), old.bytes() + added.bytes(), old.items() + 1));
    }
    List<Map.Entry<Long, Large>> largest =
        seen.entrySet().stream()
            .sorted(Comparator.comparingLong(entry -> -entry.getValue().bytes()))
            .limit(LARGEST_FOLLOWED)
            .toList();
    inSample = Frequencies.of(seen.values().stream().mapToLong(Large::items).toArray());
    examples = largest.stream().map(entry -> entry.getValue().example()).toList();
    followed = largest.stream().mapToLong(Map.Entry::getKey).toArray();
    bytes = new long[followed.length];
    items = new long[followed.length];
  }

  private long hash(Batch batch, int row) {
    long hash = keying.buckets() == 0 ? 0 : batch.idChecksum(row) % keying.buckets();
    for (int level : levels) {
      hash = Hashes.combine(hash, batch.fingerprint(level, row));
    }
    return hash;
  }

  void add(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      long hash = hash(batch, row);
      keys.update(hash);
      for (int index = 0; index < followed.length; index++) {
        if (followed[index] == hash) {
          bytes[index] += batch.bytes(row);
          items[index]++;
        }
      }
      if (batch.hasRepeatedId(row)) {
        identities.add(Hashes.combine(hash, batch.fingerprint(Batch.ID, row)));
      }
    }
  }

  /** Which of the repeated items is the first to share both key and id with an earlier one. */
  OptionalInt firstCollision() {
    long[] all = identities.build().toArray();
    Set<Long> seen = new HashSet<>();
    return IntStream.range(0, all.length).filter(index -> !seen.add(all[index])).findFirst();
  }

  public long distinct() {
    return Math.round(keys.getEstimate());
  }

  public Frequencies inSample() {
    return inSample;
  }

  public List<Large> largest() {
    return IntStream.range(0, followed.length)
        .mapToObj(index -> new Large(examples.get(index), bytes[index], items[index]))
        .toList();
  }
}
