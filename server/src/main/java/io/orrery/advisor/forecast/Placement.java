package io.orrery.advisor.forecast;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyHash;
import io.orrery.partition.PartitionKey;
import io.orrery.workload.traffic.Demand;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.Subject;
import io.orrery.workload.traffic.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a candidate key puts each subject, whatever the layout.
 *
 * <p>A value that the sample shows more than once is hashed to its real place. One seen once stands
 * for many that were not seen, so it is smeared over all that lies under the levels before it.
 * Otherwise a sample would show hot partitions that production does not have.
 */
final class Placement {
  private final Keying keying;
  private final List<Spot> spots = new ArrayList<>();
  private final int[] spotOf;

  /**
   * A logical partition, a value's buckets, or the unseen keys under a prefix.
   *
   * @param example a subject that lies there
   * @param hashes the keys or the prefix, which have equal shares
   */
  record Spot(int example, List<KeyHash> hashes, int depth, boolean smeared) {}

  /** The seen values of a subject's first levels, by their numbers, and a hot item's bucket. */
  private record Identity(int first, int second, int third, @Nullable PartitionKey own) {}

  /** Takes one level for each of the key's source paths. */
  Placement(Keying keying, Traffic traffic, List<Level> levels) {
    this.keying = keying;
    List<Subject> subjects = traffic.subjects();
    Set<JsonValue> hotIds = keying.buckets() > 0 ? traffic.hotValues(PropertyPath.ID) : Set.of();
    Map<Identity, Integer> known = new HashMap<>();
    int[] numbers = new int[Limits.KEY_LEVELS];
    spotOf = new int[subjects.size()];
    for (int index = 0; index < spotOf.length; index++) {
      int depth = seenLevels(levels, index);
      Arrays.fill(numbers, Level.UNSEEN);
      for (int level = 0; level < depth; level++) {
        numbers[level] = levels.get(level).numberOf(index);
      }
      JsonObject item = subjects.get(index).json();
      boolean hotItem = depth > 0 && !hotIds.isEmpty() && hotIds.contains(item.get("id"));
      var identity =
          new Identity(numbers[0], numbers[1], numbers[2], hotItem ? keying.keyOf(item) : null);
      int example = index;
      spotOf[index] =
          known.computeIfAbsent(identity, unused -> addSpot(item, example, depth, hotItem));
    }
  }

  /** A synthetic key is one hash, so it is seen wholly or not at all. */
  private int seenLevels(List<Level> levels, int subject) {
    int depth = 0;
    while (depth < levels.size() && levels.get(depth).numberOf(subject) != Level.UNSEEN) {
      depth++;
    }
    return keying.isSynthetic() && depth < levels.size() ? 0 : depth;
  }

  private int addSpot(JsonObject item, int example, int depth, boolean hotItem) {
    List<PartitionKey> keys =
        hotItem
            ? List.of(keying.keyOf(item))
            : keying.keysOf(Keying.of(keying.source()).keyOf(item).prefix(depth));
    List<KeyHash> hashes = keys.stream().map(keying.definition()::hash).toList();
    spots.add(new Spot(example, hashes, keys.get(0).size(), depth < keying.source().levels()));
    return spots.size() - 1;
  }

  Keying keying() {
    return keying;
  }

  List<Spot> spots() {
    return spots;
  }

  int spotOf(int subject) {
    return spotOf[subject];
  }

  /** For each spot, the sum over a demand of each subject's share times an amount. */
  double[] sum(Demand demand, IntToDoubleFunction amountOfSubject) {
    double[] sums = new double[spots.size()];
    for (int entry = 0; entry < demand.size(); entry++) {
      int subject = demand.subject(entry);
      sums[spotOf[subject]] += demand.share(entry) * amountOfSubject.applyAsDouble(subject);
    }
    return sums;
  }
}
