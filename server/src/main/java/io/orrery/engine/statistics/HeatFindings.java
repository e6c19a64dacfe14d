package io.orrery.engine.statistics;

import static io.orrery.model.Words.format;

import io.orrery.model.Limits;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.Finding;
import io.orrery.partition.report.Finding.Kind;
import io.orrery.partition.report.PartitionReport.Physical;
import io.orrery.partition.report.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Says which physical partitions run out of request units, why, and what would help. */
final class HeatFindings {
  /** It is hot if the container as a whole is loaded at most this much, relative to it. */
  private static final double HOT = 0.75;

  /** A key or prefix is the cause if it spends this share of its partition's units. */
  private static final double DOMINANT = 0.5;

  private static final int MAX_PARTITIONS = 3;

  private final List<Physical> partitions;
  private final int levels;
  private final boolean enforced;
  private final IntFunction<KeyUse> keysOfRange;

  HeatFindings(
      List<Physical> partitions, int levels, boolean enforced, IntFunction<KeyUse> keysOfRange) {
    this.partitions = partitions;
    this.levels = levels;
    this.enforced = enforced;
    this.keysOfRange = keysOfRange;
  }

  List<Finding> find() {
    List<Physical> pressed =
        partitions.stream()
            .filter(each -> enforced ? each.use().throttled() > 0 : each.use().peakShare() > 1)
            .sorted(
                Comparator.comparingLong((Physical each) -> each.use().throttled())
                    .thenComparingDouble(HeatFindings::load)
                    .reversed())
            .toList();
    List<Finding> findings = new ArrayList<>();
    pressed.stream().limit(MAX_PARTITIONS).forEach(each -> judge(each).ifPresent(findings::add));
    if (findings.isEmpty() && !pressed.isEmpty()) {
      findings.add(overloaded(pressed));
    }
    return findings;
  }

  /** The seconds' worth of its budget that a partition has spent. */
  private static double load(Physical partition) {
    return partition.use().ru() / partition.range().budget();
  }

  private Optional<Finding> judge(Physical partition) {
    int id = partition.range().id();
    KeyUse keys = keysOfRange.apply(id);
    Optional<PartitionKey> cause =
        keys.cents().keySet().stream()
            .filter(key -> keys.share(key) > DOMINANT)
            .max(Comparator.comparingInt(PartitionKey::size));
    if (cause.isPresent()) {
      PartitionKey key = cause.get();
      String message =
          symptom(partition)
              + format(" The cause is %s, which spends %s", key, percent(keys.share(key)))
              + " of its units."
              + victims(keys, key)
              + remedyFor(key, keys.share(key), partition);
      return Optional.of(new Finding(Kind.HOT_KEY, id, key.toJson(), message));
    }
    double meanLoad = partitions.stream().mapToDouble(HeatFindings::load).average().orElseThrow();
    if (meanLoad > HOT * load(partition)) {
      return Optional.empty();
    }
    String message =
        symptom(partition)
            + " No one key is the cause. Redistribute throughput to it, or split it.";
    return Optional.of(new Finding(Kind.HOT_PARTITION, id, null, message));
  }

  private String symptom(Physical hot) {
    Use use = hot.use();
    String text =
        format(
            "Physical partition %d is hot: it peaked at %s of its %,.0f RU/s",
            hot.range().id(), percent(use.peakShare()), hot.range().budget());
    String effect =
        enforced
            ? format(" and throttled %s of its requests", percent(use.throttledShare()))
            : " (not enforced here)";
    return text + effect + others(hot) + ".";
  }

  private String others(Physical hot) {
    List<Physical> others = partitions.stream().filter(each -> !each.equals(hot)).toList();
    double peak = others.stream().mapToDouble(each -> each.use().peakShare()).max().orElse(1);
    return peak < 1 ? format(", while no other passed %s", percent(peak)) : "";
  }

  private static String victims(KeyUse keys, PartitionKey cause) {
    return keys.throttled().keySet().stream()
        .filter(key -> key.size() == cause.size() && !key.equals(cause))
        .max(Comparator.comparingLong(keys::throttled))
        .map(key -> format(" Its neighbour %s is throttled with it.", key))
        .orElse("");
  }

  private String remedyFor(PartitionKey key, double share, Physical partition) {
    Use use = partition.use();
    double demand = share * use.peakRu() / (1 - use.throttledShare());
    boolean beyondOnePartition = demand > Limits.PHYSICAL_PARTITION_RU;
    if (key.size() == levels && beyondOnePartition) {
      return " One key never gets more than 10,000 RU/s, so it needs another partition key.";
    }
    if (!beyondOnePartition && partition.range().budget() < Limits.PHYSICAL_PARTITION_RU) {
      return " Give the partition more RU/s, by redistributing or by raising the throughput.";
    }
    return key.size() < levels
        ? " Split the partition inside that prefix, and raise the throughput to match."
        : " Split it from its neighbours, and raise the throughput to match.";
  }

  private Finding overloaded(List<Physical> pressed) {
    long throttled = pressed.stream().mapToLong(each -> each.use().throttled()).sum();
    String message =
        format(
            "The load is even, but %d of %d physical partitions used up their RU/s%s. The"
                + " container needs more throughput.",
            pressed.size(),
            partitions.size(),
            enforced ? format(", and %,d requests got 429", throttled) : " (not enforced here)");
    return new Finding(Kind.OVERLOADED, null, null, message);
  }

  private static String percent(double share) {
    return format(share > 0 && share < 0.01 ? "%.1f%%" : "%,.0f%%", share * 100);
  }
}
