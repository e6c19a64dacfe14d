package io.orrery.advisor.forecast;

import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyHash;
import io.orrery.partition.PartitionKey;
import io.orrery.workload.sample.Column;
import io.orrery.workload.traffic.Demand;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.Subject;
import io.orrery.workload.traffic.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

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

  private record Identity(PartitionKey values, boolean ownBucket) {}

  /**
   * Places the subjects.
   *
   * @param standsForMany whether a value at a path is only one of many like it in production
   */
  Placement(Keying keying, Traffic traffic, BiPredicate<PropertyPath, JsonValue> standsForMany) {
    this.keying = keying;
    List<Subject> subjects = traffic.subjects();
    List<Predicate<Subject>> seen =
        keying.source().paths().stream().map(path -> isSeen(path, traffic, standsForMany)).toList();
    Set<JsonValue> hotIds = traffic.hotValues(PropertyPath.ID);
    Keying plain = Keying.of(keying.source());
    Map<Identity, Integer> known = new HashMap<>();
    spotOf = new int[subjects.size()];
    for (int index = 0; index < spotOf.length; index++) {
      Subject subject = subjects.get(index);
      int depth = 0;
      while (depth < seen.size() && seen.get(depth).test(subject)) {
        depth++;
      }
      boolean whole = depth == seen.size();
      var identity =
          whole && keying.buckets() > 0 && hotIds.contains(subject.json().get("id"))
              ? new Identity(keying.keyOf(subject.json()), true)
              : new Identity(
                  plain.keyOf(subject.json()).prefix(keying.isSynthetic() && !whole ? 0 : depth),
                  false);
      int example = index;
      spotOf[index] = known.computeIfAbsent(identity, unused -> addSpot(identity, example, whole));
    }
  }

  private static Predicate<Subject> isSeen(
      PropertyPath path, Traffic traffic, BiPredicate<PropertyPath, JsonValue> standsForMany) {
    Column column = traffic.sample().column(path);
    Set<JsonValue> hot = traffic.hotValues(path);

    boolean isId = path.equals(PropertyPath.ID);
    boolean current = traffic.present().paths().contains(path);
    return subject -> {
      JsonValue value = path.valueIn(subject.json());
      if (hot.contains(value) || !value.isPrimitive() || (current && subject.isNew())) {
        return true;
      }
      return !isId && column.count(value) > 1 && !standsForMany.test(path, value);
    };
  }

  private int addSpot(Identity identity, int example, boolean whole) {
    List<PartitionKey> keys =
        identity.ownBucket() ? List.of(identity.values()) : keying.keysOf(identity.values());
    List<KeyHash> hashes = keys.stream().map(keying.definition()::hash).toList();
    spots.add(new Spot(example, hashes, keys.get(0).size(), !whole));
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
