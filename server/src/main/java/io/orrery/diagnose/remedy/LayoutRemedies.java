package io.orrery.diagnose.remedy;

import io.orrery.diagnose.remedy.Remedy.Kind;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.model.Limits;
import io.orrery.model.Words;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyRange;
import io.orrery.partition.MergePlan;
import io.orrery.partition.RangeMap;
import io.orrery.partition.SizedRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The remedies that change how the throughput or the hash space is divided. */
final class LayoutRemedies {
  /** Left to a partition that the log shows to need nothing. */
  private static final double LEAST_RU = 100;

  /** Azure advises a merge only of partitions with less than this. */
  private static final double MERGEABLE_RU = 3000;

  private static final int MERGED_GIGABYTES = 40;

  private final Workbench bench;
  private final ContainerLoad load;

  private record Allotment(int total, Map<Integer, Integer> targets, Trial.Result result) {}

  LayoutRemedies(Workbench bench) {
    this.bench = bench;
    this.load = bench.load();
  }

  Trial redistribute() {
    if (load.partitionCount() == 1 || bench.lanes().isEmpty()) {
      return Trial.futile(
          Kind.REDISTRIBUTE,
          "Redistribute RU/s",
          "There is only one physical partition.",
          bench.present());
    }
    Allotment allotment = allot(lanesById());
    int busiest = worst().source().id();
    String title =
        Words.format(
            "Redistribute, with %s for partition %d",
            Figures.rate(allotment.targets().getOrDefault(busiest, 0)), busiest);
    String reason =
        "Each partition gets what its own traffic needs, "
            + (allotment.total() == bench.ru()
                ? "within the present total."
                : "which comes to " + Figures.rate(allotment.total()) + ".");
    List<Step> steps = List.of(new Step.Distribute(allotment.total(), allotment.targets()));
    return Trial.of(Kind.REDISTRIBUTE, title, reason, allotment.result(), steps)
        .withTargets(allotment.targets());
  }

  Trial split() {
    if (bench.lanes().isEmpty()) {
      return Trial.futile(Kind.SPLIT, "Split a partition", "", bench.present());
    }
    Lane parent = worst();
    int id = parent.source().id();
    int next =
        Math.max(
            load.partitionCount(),
            1 + load.everyPartition().mapToInt(PartitionLoad::id).max().orElse(0));
    List<Contents> children = bench.contents(parent).split();
    Map<Integer, Lane> layout = lanesById();
    layout.remove(id);
    layout.put(next, children.get(0).lane());
    layout.put(next + 1, children.get(1).lane());
    Allotment allotment = allot(layout);

    String reason =
        Words.format(
            "Its children, %d and %d, get half of its data each, and then %s and %s. Where the cut falls is an estimate.",
            next,
            next + 1,
            Figures.rate(allotment.targets().getOrDefault(next, 0)),
            Figures.rate(allotment.targets().getOrDefault(next + 1, 0)));
    List<Step> steps =
        List.of(new Step.Split(id), new Step.Distribute(allotment.total(), allotment.targets()));
    int whileSplitting =
        (int) (bench.ru() - parent.source().budget()) + 2 * Limits.PHYSICAL_PARTITION_RU;
    Trial trial =
        Trial.of(Kind.SPLIT, "Split partition " + id, reason, allotment.result(), steps)
            .withTargets(allotment.targets())
            .lasting("Only a merge joins the two again.", whileSplitting);
    boolean oneKey =
        parent.source().mixWhenHot().shares().entrySet().stream()
            .anyMatch(entry -> entry.getKey().size() == load.levels() && entry.getValue() > 0.95);
    return oneKey
        ? Trial.futile(
            Kind.SPLIT,
            trial.title(),
            "Its traffic is nearly all one key's, and a split never divides a logical key.",
            bench.present())
        : trial;
  }

  Trial merge() {
    int count = load.partitionCount();
    List<List<Lane>> groups = mergedGroups();
    if (groups.size() >= count) {
      String why =
          Words.format(
              "Its throughput and data need the %s that it has.",
              Words.count(count, "physical partition"));
      return Trial.futile(Kind.MERGE, "Merge partitions", why, bench.present());
    }
    if ((double) bench.ru() / count >= MERGEABLE_RU) {
      return Trial.futile(
          Kind.MERGE,
          "Merge partitions",
          "Azure advises it only for partitions with under 3,000 RU/s each.",
          bench.present());
    }
    List<Lane> layout =
        groups.stream().filter(group -> !group.isEmpty()).map(Lane::joined).toList();
    int total = bench.equalTotal(bench.mode(), layout, groups.size());
    List<Step> steps = new ArrayList<>();
    if (total != bench.ru()) {
      steps.add(new Step.SetThroughput(bench.mode(), total));
    }
    steps.add(new Step.Merge(groups.size()));
    String reason =
        Words.format(
            "%s are spread thinly over %d partitions. Afterwards each has %s.",
            Figures.rate(bench.ru()), count, Figures.rate((double) total / groups.size()));
    Trial trial =
        Trial.of(
                Kind.MERGE,
                "Merge into " + Words.count(groups.size(), "partition"),
                reason,
                bench.replayEqual(bench.mode(), total, layout, groups.size()),
                steps)
            .lasting(
                "After a merge, the change feed cannot be started from a point in time.", total);
    return load.storedBytes() != null
        ? trial
        : trial.assuming(
            Words.format(
                "That needs the data to be under %,d GB: give its size with --storage.",
                groups.size() * MERGED_GIGABYTES));
  }

  /** Idle partitions, whose places are not known, are put at the end. */
  private List<List<Lane>> mergedGroups() {
    List<Lane> lanes = bench.lanes();
    List<SizedRange> ranges = new ArrayList<>();
    for (int index = 0; index < Math.min(RangeMap.MAX_RANGES, load.partitionCount()); index++) {
      long listed =
          index < lanes.size()
              ? bench.listedSizes(lanes.get(index)).values().stream()
                  .mapToLong(Long::longValue)
                  .sum()
              : 0;
      ranges.add(
          new SizedRange(
              new KeyRange(index, HashInterval.ALL, List.of(), 0),
              listed + load.unlistedBytesEach()));
    }
    return MergePlan.atLeast(ranges, load.throughput().partitionsNeeded()).groups().stream()
        .map(
            group ->
                group.stream()
                    .map(sized -> sized.range().id())
                    .filter(index -> index < lanes.size())
                    .map(lanes::get)
                    .toList())
        .toList();
  }

  private Lane worst() {
    return Collections.max(
        bench.lanes(), Comparator.comparingDouble(lane -> lane.wants(bench.tolerance())));
  }

  private Map<Integer, Lane> lanesById() {
    Map<Integer, Lane> byId = new TreeMap<>();
    bench.lanes().forEach(lane -> byId.put(lane.source().id(), lane));
    return byId;
  }

  /** Gives each lane its need and an equal part of what is left. Idle partitions keep theirs. */
  private Allotment allot(Map<Integer, Lane> layout) {
    double equal = (double) bench.ru() / load.partitionCount();
    Map<Integer, Integer> targets = new TreeMap<>();
    layout.forEach(
        (id, lane) ->
            targets.put(
                id,
                (int)
                    Math.max(Math.min(LEAST_RU, Math.ceil(equal)), lane.needs(bench.tolerance()))));
    int kept = (int) Math.ceil(equal * bench.idleCount());
    int needed = kept + targets.values().stream().mapToInt(Integer::intValue).sum();
    int total = Math.max(bench.ru(), bench.mode().roundUp(needed));

    int spare = total - needed;
    List<Integer> neediestFirst =
        targets.keySet().stream()
            .sorted(Comparator.comparing(id -> -targets.getOrDefault(id, 0)))
            .toList();
    for (int index = 0; index < neediestFirst.size(); index++) {
      int id = neediestFirst.get(index);
      int extra =
          Math.min(
              spare / (neediestFirst.size() - index),
              Limits.PHYSICAL_PARTITION_RU - targets.getOrDefault(id, 0));
      targets.merge(id, extra, Integer::sum);
      spare -= extra;
    }
    var replay = new Replay();
    layout.forEach((id, lane) -> replay.play(lane, targets.getOrDefault(id, 0), 1));
    return new Allotment(total, targets, bench.result(bench.mode(), total, replay));
  }
}
