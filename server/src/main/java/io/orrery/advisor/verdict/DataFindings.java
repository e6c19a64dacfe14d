package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.forecast.Growth;
import io.orrery.advisor.forecast.Model;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Finding.Kind;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.workload.Workload;
import io.orrery.workload.traffic.Keying;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a key does to the data: the sizes of its values, their number, and the spread of writes. */
record DataFindings(Model model, Forecast forecast, Notes notes) {
  /** A value with this share of the data sets a limit that the container will meet first. */
  private static final double DOMINANT = 0.1;

  private static final int FEW_VALUES = 100;
  private static final double FEW_VALUES_WEIGHT = 0.02;

  /** With this share of the RU, new items are what the container is for. */
  private static final double WRITE_HEAVY = 0.25;

  void addAll(int months) {
    storage(months);
    currentWrites();
    fewValues();
  }

  private void storage(int months) {
    Candidate.Storage storage = forecast.storage();
    Candidate.Value largest = storage.largest().get(0);
    String holds =
        Words.format(
            "%s, holds %s (%s of the data)",
            Notes.shown(largest.value()),
            Words.bytes(largest.bytes()),
            Words.percent(largest.share()));
    Candidate.Fill fill = storage.fills();
    if (fill != null && fill.months() == 0) {
      notes.fault(
          Kind.STORAGE, 3, "Its largest value, %s, and one value can hold only 20 GB.", holds);
      return;
    }
    if (fill != null && fill.months() <= months) {
      notes.fault(Kind.STORAGE, 2, "%s, and its writes are then refused.", reaches(fill));
    } else if (fill != null && fill.months() <= 3.0 * months) {
      notes.warn(
          Kind.STORAGE,
          0.3,
          "%s, after the %s looked at.",
          reaches(fill),
          Words.count(months, "month"));
    }
    boolean oneItemEach = storage.distinct() >= Growth.ALL_DIFFERENT * model.growth().items();
    if (oneItemEach) {
      notes.note(Kind.STORAGE, "Each item has a value of its own, so none can fill up.");
    } else if (largest.share() >= DOMINANT) {
      notes.warn(
          Kind.STORAGE,
          0.2 + largest.share(),
          "Of its %s, the largest, %s, and would be full with %s in the container.",
          Words.count(storage.distinct(), "value"),
          holds,
          Words.bytes((long) (Limits.LOGICAL_PARTITION_BYTES / largest.share())));
    } else {
      notes.weigh(0.2 * largest.share());
      notes.note(
          Kind.STORAGE,
          "Of its %s, the largest, %s.",
          Words.count(storage.distinct(), "value"),
          holds);
    }
  }

  private static String reaches(Candidate.Fill fill) {
    String when =
        fill.earliest().equals(fill.latest())
            ? "by " + fill.latest()
            : "between " + fill.earliest() + " and " + fill.latest();
    return "The value " + Notes.shown(fill.value()) + " reaches 20 GB " + when;
  }

  private void currentWrites() {
    Keying keying = forecast.keying();
    Set<PropertyPath> current = model.traffic().present().paths();
    List<PropertyPath> paths = keying.source().paths();
    boolean onOneValue =
        keying.joined() ? current.containsAll(paths) : current.contains(paths.get(0));
    if (!onOneValue) {
      return;
    }
    if (keying.buckets() > 0) {
      notes.warn(
          Kind.CURRENT_WRITES,
          0.2,
          "%s moves with time, so current writes go to only %d values.",
          paths.get(0),
          keying.buckets());
      return;
    }
    String sentence =
        "%s moves with time: one value takes all current writes, on one physical partition, while the others idle.";
    double createShare = createShare();
    if (createShare >= WRITE_HEAVY) {
      notes.fault(Kind.CURRENT_WRITES, createShare, sentence, paths.get(0));
    } else {
      notes.warn(Kind.CURRENT_WRITES, 0.1 + 2 * createShare, sentence, paths.get(0));
    }
  }

  /** The share of the requests, or of their RU, that creates take; all, if nothing is known. */
  private double createShare() {
    Workload workload = model.traffic().workload();
    if (workload.perSecond() == 0) {
      return 1;
    }
    double requests = 0;
    double ru = 0;
    for (int index = 0; index < workload.operations().size(); index++) {
      Candidate.OperationUsage usage = forecast.usage().operations().get(index);
      if (workload.operations().get(index).action().itemsAdded() > 0) {
        requests += usage.perSecond();
        ru += usage.perSecond() * usage.ru();
      }
    }
    return Math.max(requests / workload.perSecond(), ru / forecast.usage().ruPerSecond());
  }

  private void fewValues() {
    if (forecast.keying().isSynthetic()) {
      return;
    }
    List<String> levels = new ArrayList<>();
    for (PropertyPath path : forecast.keying().source().paths()) {
      Growth.Outlook outlook = model.growth().of(path);
      if (!outlook.multiplies() && outlook.distinct() < FEW_VALUES) {
        levels.add(path + " has only " + Words.count(Math.round(outlook.distinct()), "value"));
      }
    }
    if (!levels.isEmpty()) {
      notes.warn(
          Kind.FEW_VALUES,
          FEW_VALUES_WEIGHT * levels.size(),
          "%s, so partitions can come out uneven. To even them, start with one partition and raise the throughput while"
              + " loading; or raise it, load, merge and lower it; or redistribute RU/s to the busy one.",
          Notes.listed(levels));
    }
  }
}
