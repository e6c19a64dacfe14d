package io.orrery.diagnose.survey;

import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.Timeline;
import io.orrery.model.Limits;
import io.orrery.model.Words;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The throughput behind a log, which does not state it. A partition that throttles has spent its
 * budget, so what it admits in such seconds measures that budget.
 *
 * @param usual the RU/s of a partition that was not measured to have others
 */
record Budgets(Throughput throughput, int partitions, double usual, Map<Integer, Double> unusual) {
  /** A measured budget this near to the expected one confirms it. */
  private static final double TOLERANCE = 0.15;

  private static final int MIN_MEASURED_SECONDS = 3;
  private static final double STEP_RU = 50;

  double of(int range) {
    return unusual.getOrDefault(range, usual);
  }

  static Budgets infer(List<RangeSurvey> live, Facts facts, List<String> notes) {
    Map<Integer, Double> measured = new TreeMap<>();
    live.forEach(range -> measure(range.timeline()).ifPresent(ru -> measured.put(range.id(), ru)));
    double peak = live.stream().mapToDouble(range -> range.timeline().peakRu()).max().orElse(0);
    Optional<Double> typical =
        median(measured.values().stream().mapToDouble(Double::doubleValue).toArray());
    int partitions = countPartitions(Math.max(1, live.size()), typical, peak, facts, notes);

    int ru;
    if (facts.throughput() != null) {
      ru = facts.throughput();
    } else {
      double each = Math.min(Limits.PHYSICAL_PARTITION_RU, typical.orElse(2 * peak));
      ru = facts.mode().roundUp((double) Math.round(each / STEP_RU) * STEP_RU * partitions);
      if (!live.isEmpty()) {
        notes.add(
            Words.format(
                "The throughput is taken to be %s, %s. Give the real figure with --throughput.",
                Figures.rate(ru),
                typical.isPresent()
                    ? "from what partitions admitted while they throttled"
                    : "a guess, since the logs show no limit being reached"));
      }
    }
    double equal = Math.min(Limits.PHYSICAL_PARTITION_RU, (double) ru / partitions);
    measured.values().removeIf(budget -> agree(budget, equal));
    measured.forEach(
        (id, budget) ->
            notes.add(
                Words.format(
                    "Partition %d throttled at about %s, not at an equal share of %s, so that is"
                        + " taken for its budget. Check --throughput and --partitions.",
                    id, Figures.rate(budget), Figures.rate(equal))));
    if (measured.isEmpty() && peak > 2 * equal) {
      notes.add(
          Words.format(
              "A partition spent %s, well above an equal share of %s. Unless burst capacity or a"
                  + " redistribution explains that, check --throughput and --partitions.",
              Figures.rate(peak), Figures.rate(equal)));
    }
    return new Budgets(new Throughput(facts.mode(), ru, ru), partitions, equal, measured);
  }

  private static int countPartitions(
      int seen, Optional<Double> budget, double peak, Facts facts, List<String> notes) {
    Integer ru = facts.throughput();
    int least =
        ru == null ? seen : Math.max(seen, new Throughput(facts.mode(), ru, ru).partitionsNeeded());
    if (facts.partitions() != null) {
      if (facts.partitions() < least) {
        notes.add(
            Words.format(
                "There must be at least %d physical partitions, so --partitions is overruled.",
                least));
      }
      return Math.max(least, facts.partitions());
    }
    if (ru == null || budget.isEmpty() || agree(budget.get(), (double) ru / least)) {
      return least;
    }
    int implied = (int) Math.min(RangeMap.MAX_RANGES, Math.round(ru / budget.get()));
    // A partition that spent much more than that shows unequal shares, not idle partitions.
    if (implied <= least || peak > 2 * budget.get()) {
      return least;
    }
    notes.add(
        Words.format(
            "Partitions throttled at about %s, so there seem to be %d, of which %d had traffic. Give"
                + " the real number with --partitions.",
            Figures.rate(budget.get()), implied, seen));
    return implied;
  }

  private static Optional<Double> measure(Timeline timeline) {
    double[] spent =
        timeline
            .indexes()
            .filter(index -> timeline.throttled(index) > 0)
            .mapToDouble(timeline::ru)
            .toArray();
    return spent.length < MIN_MEASURED_SECONDS
        ? Optional.empty()
        : median(spent)
            .filter(ru -> ru >= 1)
            .map(ru -> Math.min(Limits.PHYSICAL_PARTITION_RU, Math.rint(ru)));
  }

  private static Optional<Double> median(double[] values) {
    Arrays.sort(values);
    return values.length == 0 ? Optional.empty() : Optional.of(values[values.length / 2]);
  }

  private static boolean agree(double measured, double expected) {
    return Math.abs(measured - expected) <= TOLERANCE * expected;
  }
}
