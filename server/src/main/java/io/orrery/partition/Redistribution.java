package io.orrery.partition;

import io.orrery.model.Failure;
import io.orrery.model.Limits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Moves throughput between a container's physical partitions, keeping the total. */
public final class Redistribution {
  private Redistribution() {}

  /** Gives the named ranges their RU/s; the others share the rest in their present proportions. */
  public static RangeMap apply(RangeMap map, int totalRu, Map<Integer, Integer> targets) {
    Map<Integer, Double> shares = new HashMap<>();
    targets.forEach(
        (id, ru) -> {
          if (map.find(id).isEmpty()) {
            throw Failure.BAD_REQUEST.because("The container has no physical partition %d.", id);
          }
          shares.put(id, checked(id, ru) / totalRu);
        });
    long named = targets.values().stream().mapToLong(Integer::longValue).sum();
    List<KeyRange> others =
        map.ranges().stream().filter(range -> !targets.containsKey(range.id())).toList();
    if (others.isEmpty() ? named != totalRu : named >= totalRu) {
      throw Failure.BAD_REQUEST.because(
          "These add up to %d RU/s, but the container has %d for all %d physical partitions."
              + " Change its throughput first, or name other figures.",
          named, totalRu, map.size());
    }
    double othersNow = others.stream().mapToDouble(range -> map.budgetOf(range, totalRu)).sum();
    for (KeyRange range : others) {
      double ru = (totalRu - named) * map.budgetOf(range, totalRu) / othersNow;
      shares.put(range.id(), checked(range.id(), ru) / totalRu);
    }
    return map.withShares(shares);
  }

  /**
   * The shares under a new total: the same, except that what would take a range past its ceiling
   * goes to the others, so that the budgets still add up. The ranges must be able to serve it.
   */
  public static RangeMap fitted(RangeMap map, int totalRu) {
    double ceiling = (double) Limits.PHYSICAL_PARTITION_RU / totalRu;
    if (map.shares().values().stream().allMatch(share -> share <= ceiling)) {
      return map;
    }
    List<KeyRange> largestFirst =
        map.ranges().stream().sorted(Comparator.comparingDouble(map::shareOf).reversed()).toList();
    Map<Integer, Double> shares = new HashMap<>();
    double toGive = 1;
    double claims = 1;
    for (KeyRange range : largestFirst) {
      double share = Math.min(ceiling, toGive * map.shareOf(range) / claims);
      shares.put(range.id(), share);
      toGive -= share;
      claims -= map.shareOf(range);
    }
    return map.withShares(shares);
  }

  private static double checked(int id, double ru) {
    if (ru < 1 || Math.round(ru) > Limits.PHYSICAL_PARTITION_RU) {
      throw Failure.BAD_REQUEST.because(
          "Physical partition %d would get %.0f RU/s, but each must have from 1 to %d.",
          id, ru, Limits.PHYSICAL_PARTITION_RU);
    }
    return ru;
  }
}
