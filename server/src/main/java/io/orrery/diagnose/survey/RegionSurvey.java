package io.orrery.diagnose.survey;

import io.orrery.diagnose.logs.LogRow;
import io.orrery.diagnose.traffic.Timeline;
import io.orrery.model.Words;
import io.orrery.partition.Throughput;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the logs show of one container's traffic in one region. */
final class RegionSurvey {
  /** A second that spent this share of its budget is taken to have throttled. */
  private static final double SPENT = 0.95;

  /** What is assumed to have been refused in such a second, for each request admitted. */
  private static final double ASSUMED_REFUSALS = 0.25;

  /** The charge of a small write, for sums that do not say how many requests they hold. */
  private static final double ASSUMED_PRICE = 6;

  /** Logs that count this many more requests in one table than the other are of summed rows. */
  private static final double SUMMED_FACTOR = 3;

  private final Map<Integer, RangeSurvey> ranges = new TreeMap<>();
  private final Refusals refusals = new Refusals();
  private double ru;

  /** The result of the first reading. */
  record Layout(Budgets budgets, Set<Integer> retired, double price, boolean throttlingCounted) {}

  Refusals refusals() {
    return refusals;
  }

  double ru() {
    return ru;
  }

  Collection<RangeSurvey> ranges() {
    return ranges.values();
  }

  @Nullable RangeSurvey range(int id) {
    return ranges.get(id);
  }

  void addConsumption(LogRow row) {
    long second = row.second();
    double charge = row.charge();
    double requests = row.requests();
    RangeSurvey range = ranges.computeIfAbsent(row.range(), RangeSurvey::new);
    range.timeline().add(second, charge, requests, 0);
    range.keys().add(row.key());
    range.activities().add(row.activity());
    ru += charge;
  }

  /** Ends the first reading. */
  Layout settle(Facts facts, List<String> notes) throws IOException {
    ranges().forEach(range -> range.timeline().settle());
    requireSeconds();
    double price = settlePrice();
    boolean counted = placeRefusals(notes);
    Set<Integer> retired = findRetired();
    List<RangeSurvey> live =
        ranges().stream().filter(range -> !retired.contains(range.id())).toList();
    if (!counted) {
      markPlateaus(facts);
    }
    Budgets budgets = Budgets.infer(live, facts, notes);
    if (!counted && !ranges.isEmpty()) {
      estimateRefusals(budgets, facts.throttledShare(), notes);
    }
    ranges().forEach(range -> range.fixBudget(budgets.of(range.id())));
    return new Layout(budgets, retired, price, counted);
  }

  private Stream<Timeline> timelines() {
    return ranges().stream().map(RangeSurvey::timeline);
  }

  private void requireSeconds() throws IOException {
    int mostTimes = timelines().mapToInt(Timeline::size).max().orElse(0);
    for (int bin : new int[] {3600, 60, 10, 5}) {
      boolean binned =
          timelines()
              .allMatch(each -> each.indexes().allMatch(index -> each.second(index) % bin == 0));
      if (binned && mostTimes >= (bin < 60 ? 12 : 3)) {
        throw new IOException(
            Words.format(
                "Every time in the log of request units is a multiple of %d seconds, but budgets are"
                    + " spent by the second. Sum by bin(TimeGenerated, 1s), and do not let a"
                    + " spreadsheet round the times.",
                bin));
      }
    }
  }

  /** The mean charge of a request. Sums without a count of requests are given one. */
  private double settlePrice() {
    double rows = timelines().mapToDouble(Timeline::totalRequests).sum();
    double perRow = ru > 0 && rows > 0 ? ru / rows : ASSUMED_PRICE;
    double price = refusals.price().orElse(perRow);
    if (perRow < SUMMED_FACTOR * price) {
      return perRow;
    }
    timelines()
        .forEach(
            each ->
                each.indexes().forEach(index -> each.recount(index, each.ru(index) / price, 0)));
    return price;
  }

  private boolean placeRefusals(List<String> notes) {
    if (refusals.isEmpty() || ranges.isEmpty()) {
      return false;
    }
    long first = timelines().mapToLong(Timeline::first).min().orElseThrow();
    long last = timelines().mapToLong(Timeline::last).max().orElseThrow();
    if (!refusals.overlaps(first, last)) {
      notes.add(
          "The log of requests covers another time than the log of request units, so it is not used. Check their time zones.");
      return false;
    }
    long guessed = refusals.placeOn(ranges, first, last);
    if (guessed > 0 && ranges.size() > 1) {
      notes.add(
          Words.format(
              "%s named no partition that could be matched, and were given to the busiest of their second.",
              Words.count(guessed, "429")));
    }
    return true;
  }

  /** A range has been split or merged if a later one, with a higher id, serves its keys. */
  private Set<Integer> findRetired() {
    Set<Integer> retired = new TreeSet<>();
    Map<String, RangeSurvey> lastOwner = new HashMap<>();
    for (RangeSurvey range : ranges()) {
      for (String key : range.keys().texts()) {
        RangeSurvey earlier = lastOwner.put(key, range);
        // A query for a prefix names one key on several live ranges, which overlap in time.
        if (earlier != null && handsOver(earlier.timeline(), range.timeline())) {
          retired.add(earlier.id());
        }
      }
    }
    return retired;
  }

  private static boolean handsOver(Timeline earlier, Timeline later) {
    return earlier.last() <= later.first() + 1
        && earlier.first() < later.first()
        && earlier.last() < later.last();
  }

  /**
   * With neither 429s nor a stated throughput, the only sign of a budget is a ceiling that the
   * busiest partition keeps touching. Marking those seconds lets the budget be measured.
   */
  private void markPlateaus(Facts facts) {
    if (facts.throughput() != null) {
      return;
    }
    double peak = timelines().mapToDouble(Timeline::peakRu).max().orElse(0);
    for (RangeSurvey range : ranges()) {
      Timeline timeline = range.timeline();
      int[] atPeak =
          timeline.indexes().filter(index -> timeline.ru(index) >= SPENT * peak).toArray();
      if (atPeak.length >= 5 && peak >= Throughput.DEFAULT.ru() * SPENT) {
        IntStream.of(atPeak).forEach(index -> timeline.recount(index, timeline.requests(index), 1));
      }
    }
  }

  private void estimateRefusals(Budgets budgets, @Nullable Double share, List<String> notes) {
    double whileSpent = 0;
    for (RangeSurvey range : ranges()) {
      whileSpent += spentSeconds(range, budgets).mapToDouble(range.timeline()::requests).sum();
    }
    double admitted = timelines().mapToDouble(Timeline::totalRequests).sum();
    double perAdmitted =
        share == null || whileSpent == 0
            ? ASSUMED_REFUSALS
            : admitted * share / (1 - share) / whileSpent;
    for (RangeSurvey range : ranges()) {
      Timeline timeline = range.timeline();
      timeline.indexes().forEach(index -> timeline.recount(index, timeline.requests(index), 0));
      spentSeconds(range, budgets)
          .forEach(
              index ->
                  timeline.recount(
                      index, timeline.requests(index), timeline.requests(index) * perAdmitted));
    }
    if (whileSpent == 0) {
      notes.add(
          "There is no log of requests, so 429s are not counted. No partition spent a whole second's budget.");
    } else if (share == null) {
      notes.add(
          "There is no log of requests, so 429s are not counted. Demand is assumed to be a quarter"
              + " above the budget wherever that was spent, and may be far higher. Add an export of"
              + " CDBDataPlaneRequests, or give the portal's figure with --throttled.");
    } else {
      notes.add(
          "The share given with --throttled is spread over the seconds in which a budget was spent.");
    }
  }

  private static IntStream spentSeconds(RangeSurvey range, Budgets budgets) {
    return range
        .timeline()
        .indexes()
        .filter(index -> range.timeline().ru(index) >= SPENT * budgets.of(range.id()));
  }
}
