package io.orrery.diagnose.remedy;

import io.orrery.diagnose.remedy.Remedy.Kind;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.model.Limits;
import io.orrery.model.Words;
import io.orrery.partition.Throughput;
import java.util.ArrayList;
import java.util.List;

/** The remedies that buy more, in equal shares. */
final class ThroughputRemedies {
  private static final int MAX_DOUBLINGS = 4;

  private final Workbench bench;
  private final int presentCount;
  private final List<Lane> lanes;
  private final int count;

  /** Finds how many partitions it takes. Splits count only if they end the throttling. */
  ThroughputRemedies(Workbench bench) {
    this.bench = bench;
    presentCount = bench.load().partitionCount();
    List<Lane> layout = bench.lanes();
    int partitions = presentCount;
    if (!suffice(layout, partitions)) {
      List<Contents> pieces = layout.stream().map(bench::contents).toList();
      for (int factor = 2;
          factor <= 1 << MAX_DOUBLINGS && isAllowed(presentCount * factor);
          factor *= 2) {
        pieces = pieces.stream().flatMap(piece -> piece.split().stream()).toList();
        List<Lane> doubled = pieces.stream().map(Contents::lane).toList();
        if (suffice(doubled, presentCount * factor)) {
          layout = doubled;
          partitions = presentCount * factor;
          break;
        }
      }
    }
    lanes = layout;
    count = partitions;
  }

  private static boolean isAllowed(int partitions) {
    return partitions <= Throughput.MAX_RU / Limits.PHYSICAL_PARTITION_RU;
  }

  private boolean suffice(List<Lane> layout, int partitions) {
    return bench.cures(
        bench.replayEqual(
            bench.mode(), partitions * Limits.PHYSICAL_PARTITION_RU, layout, partitions));
  }

  Trial moreThroughput() {
    int total = bench.equalTotal(bench.mode(), lanes, count);
    if (total == bench.ru() && count == presentCount && !hasUnequalShares()) {
      return Trial.futile(Kind.MORE_THROUGHPUT, "More RU/s", "", bench.present());
    }
    String reason =
        Words.format(
            "RU/s are divided equally, so each of %s gets %s, busy or not.",
            Words.count(count, "partition"), Figures.rate((double) total / count));
    return trial(
        Kind.MORE_THROUGHPUT,
        "Raise the throughput to " + Figures.rate(total),
        reason,
        bench.mode(),
        new ArrayList<>());
  }

  Trial autoscale() {
    Throughput.Mode mode = Throughput.Mode.AUTOSCALE;
    if (bench.mode() == mode) {
      return Trial.futile(
          Kind.AUTOSCALE, "Autoscale", "The container autoscales already.", bench.present());
    }
    String title = "Autoscale up to " + Figures.rate(bench.equalTotal(mode, lanes, count));
    String reason =
        "Autoscale throttles as manual throughput at its maximum does, and bills each hour's peak at 1.5"
            + " times the rate. The cost supposes that every hour is like those in the log.";
    return trial(
        Kind.AUTOSCALE,
        title,
        reason,
        mode,
        new ArrayList<>(List.of(new Step.SwitchToAutoscale())));
  }

  private Trial trial(
      Kind kind, String title, String reason, Throughput.Mode mode, List<Step> steps) {
    int total = bench.equalTotal(mode, lanes, count);
    int splitting = count * Limits.PHYSICAL_PARTITION_RU;
    if (hasUnequalShares()) {
      steps.add(0, new Step.Equalize());
    }
    if (count > presentCount) {
      steps.add(new Step.SplitAll(mode, splitting));
    }
    if (count == presentCount || total < splitting) {
      steps.add(new Step.SetThroughput(mode, total));
    }
    Trial trial =
        Trial.of(kind, title, reason, bench.replayEqual(mode, total, lanes, count), steps);
    return count == presentCount
        ? trial
        : trial.lasting(
            Words.format(
                "There will be %d physical partitions, not %d. Lowering the RU/s does not join them.",
                count, presentCount),
            splitting);
  }

  private boolean hasUnequalShares() {
    double equal = (double) bench.ru() / presentCount;
    return bench.lanes().stream().anyMatch(lane -> Math.abs(lane.source().budget() - equal) > 1);
  }
}
