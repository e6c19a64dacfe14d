package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Candidate.OperationUsage;
import io.orrery.advisor.report.Candidate.Route;
import io.orrery.advisor.report.Finding.Kind;
import io.orrery.model.Limits;
import io.orrery.model.Words;
import io.orrery.partition.RequestUnits;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What a key does to the workload: routing, throttling and cost. */
record TrafficFindings(Forecast forecast, Notes notes) {
  static final double TOLERABLE_THROTTLING = 0.01;

  /**
   * Fan-out is free on one partition and dearer with each one added, so it is judged at this many.
   */
  private static final int GROWN_PARTITIONS = 10;

  static final double VISIT_RU = RequestUnits.query(1, 0, 0, false);
  private static final double HOT_VALUE = 0.2;

  void addAll() {
    routing();
    throttling();
    hotValue();
    cost();
  }

  private void routing() {
    Candidate.Usage usage = forecast.usage();
    List<OperationUsage> fanning = forecast.fanningOut();
    double rate = fanning.stream().mapToDouble(OperationUsage::perSecond).sum();
    double laterVisits = rate * Math.max(0, GROWN_PARTITIONS - forecast.partitions().size());
    notes.weigh(Math.log(usage.ruPerSecond() + laterVisits * VISIT_RU));
    if (fanning.isEmpty()) {
      notes.note(
          Kind.ROUTING,
          "Every operation goes only to the physical partitions that hold its items.");
    } else {
      int partitions = forecast.partitions().size();
      notes.warn(
          Kind.ROUTING,
          0.5 * Math.log(1.0 + fanning.size()) + 0.8 * usage.fanOutShare(),
          "%s %s every physical partition (%s): %s of the requests, at %,.0f RU/s.",
          Notes.quoted(fanning),
          fanning.size() == 1 ? "visits" : "visit",
          partitions == 1 ? "one so far" : Words.format("%,d", partitions),
          Words.percent(usage.fanOutShare()),
          fanning.stream().mapToDouble(operation -> operation.perSecond() * operation.ru()).sum());
    }
    List<OperationUsage> demoted =
        usage.operations().stream().filter(OperationUsage::becomesQuery).toList();
    if (!demoted.isEmpty()) {
      notes.warn(
          Kind.ROUTING,
          0,
          "The caller of %s does not know the whole key, so a query must find the item.",
          Notes.quoted(demoted));
    }
    List<OperationUsage> bucketed =
        usage.operations().stream()
            .filter(operation -> operation.route() == Route.BUCKETS)
            .toList();
    if (!bucketed.isEmpty()) {
      notes.warn(
          Kind.ROUTING,
          0.2,
          "%s must ask all %d buckets of a value.",
          Notes.quoted(bucketed),
          forecast.keying().buckets());
    }
  }

  private void throttling() {
    Candidate.Usage usage = forecast.usage();
    notes.weigh(0.2 * Math.log(forecast.imbalance()));
    if (usage.throttledShare() < TOLERABLE_THROTTLING) {
      return;
    }
    Candidate.Partition hottest =
        Collections.max(
            forecast.partitions(), Comparator.comparingDouble(each -> each.ru() / each.budget()));
    boolean overloaded = usage.ruPerSecond() > usage.throughput();
    notes.fault(
        Kind.THROTTLING,
        // A key that only lacks RU/s is better than one that no RU/s can help.
        2 * usage.throttledShare() + (usage.leastThroughput() == null ? 1 : 0),
        "At %,d RU/s, %s of the requests are throttled: %s is asked for %,.0f RU/s and has %,.0f.%s",
        usage.throughput(),
        Words.percent(usage.throttledShare()),
        forecast.partitions().size() == 1
            ? "the one physical partition"
            : "the hottest of " + forecast.partitions().size() + " physical partitions",
        hottest.ru(),
        hottest.budget(),
        overloaded
            ? Words.format(" The workload needs %,.0f RU/s in all.", usage.ruPerSecond())
            : remedy());
  }

  private String remedy() {
    boolean divisible =
        forecast.keying().definition().levels() > 1 && forecast.usage().busiestShare() < HOT_VALUE;
    return divisible
        ? " A hierarchy keeps the items of one "
            + forecast.keying().source().paths().get(0)
            + " side by side until a split divides them."
        : "";
  }

  private void hotValue() {
    Candidate.Usage usage = forecast.usage();
    double ru = usage.busiestShare() * usage.ruPerSecond();
    if (usage.busiestValue() != null
        && (usage.busiestShare() >= HOT_VALUE || ru > Limits.PHYSICAL_PARTITION_RU)) {
      notes.warn(
          Kind.HOT_VALUE,
          0.3 * usage.busiestShare(),
          "The value %s takes %s of the RU (%,.0f RU/s), and no value can have more than 10,000 RU/s.",
          Notes.shown(usage.busiestValue()),
          Words.percent(usage.busiestShare()),
          ru);
    }
  }

  private void cost() {
    Candidate.Usage usage = forecast.usage();
    if (usage.leastThroughput() == null || usage.monthlyCost() == null) {
      notes.warn(Kind.COST, 0, "No throughput serves the workload with this key.");
    } else {
      notes.weigh(usage.loadFirst() ? 0.05 : 0);
      notes.note(
          Kind.COST,
          "It serves the workload from %,d RU/s, for $%,.0f a month%s.",
          usage.leastThroughput(),
          usage.monthlyCost(),
          usage.loadFirst()
              ? ", if you load one partition first and then raise the throughput, so that splits follow the data"
              : "");
    }
  }
}
