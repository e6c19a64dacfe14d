package io.orrery.diagnose.survey;

import io.orrery.diagnose.logs.LogRow;
import io.orrery.diagnose.traffic.Timeline;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The 429s in the log of requests, and the ranges that they belong to. That log names a partition
 * by another id than its range's, so the two are matched by requests that both logs show.
 */
final class Refusals {
  /** A 429 of no known range is shared by those that spent this much of what the busiest did. */
  private static final double AMONG_BUSIEST = 0.9;

  private final Map<Integer, Timeline> byRange = new TreeMap<>();
  private final Map<String, Named> byPartition = new TreeMap<>();
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private double admittedRu;
  private double admitted;

  private record Named(Timeline refusals, DistinctSample activities) {}

  void add(LogRow row) {
    long second = row.second();
    double requests = row.requests();
    boolean throttled = row.isThrottled();
    first = Math.min(first, second);
    last = Math.max(last, second);
    if (!throttled && row.hasCharge()) {
      admittedRu += row.charge();
      admitted += requests;
    }
    if (row.hasRange()) {
      if (throttled) {
        byRange.computeIfAbsent(row.range(), id -> new Timeline()).add(second, 0, 0, requests);
      }
      return;
    }
    Named named =
        byPartition.computeIfAbsent(
            row.partition(), id -> new Named(new Timeline(), new DistinctSample()));
    if (throttled) {
      named.refusals().add(second, 0, 0, requests);
    } else {
      named.activities().add(row.activity());
    }
  }

  /** Takes over those of rows that name no region. */
  void addAll(Refusals other) {
    other.byRange.forEach(
        (id, timeline) -> byRange.computeIfAbsent(id, unused -> new Timeline()).addAll(timeline));
    other.byPartition.forEach(byPartition::putIfAbsent);
    first = Math.min(first, other.first);
    last = Math.max(last, other.last);
    admittedRu += other.admittedRu;
    admitted += other.admitted;
  }

  boolean isEmpty() {
    return first > last;
  }

  boolean overlaps(long from, long to) {
    return first <= to && from <= last;
  }

  /** The mean charge of an admitted request, if the log shows any. */
  Optional<Double> price() {
    return admittedRu > 0 ? Optional.of(admittedRu / admitted) : Optional.empty();
  }

  /**
   * Adds the 429s of these seconds to the ranges' timelines.
   *
   * @return how many had to be placed by which ranges were busiest
   */
  long placeOn(Map<Integer, RangeSurvey> ranges, long from, long to) {
    var unplaced = new Timeline();
    Map<String, Integer> rangeOfActivity = new HashMap<>();
    for (RangeSurvey range : ranges.values()) {
      range.activities().texts().forEach(activity -> rangeOfActivity.put(activity, range.id()));
    }
    byPartition.forEach(
        (partition, named) -> {
          Optional<Integer> id =
              partition.isEmpty() ? Optional.empty() : match(named, rangeOfActivity);
          id.map(found -> byRange.computeIfAbsent(found, unused -> new Timeline()))
              .orElse(unplaced)
              .addAll(named.refusals());
        });
    byRange.forEach(
        (id, refusals) -> {
          RangeSurvey range = ranges.get(id);
          Timeline target = range == null ? unplaced : range.timeline();
          refusals
              .indexes()
              .filter(index -> refusals.second(index) >= from && refusals.second(index) <= to)
              .forEach(
                  index -> target.add(refusals.second(index), 0, 0, refusals.throttled(index)));
          target.settle();
        });
    unplaced.settle();
    double guessed = 0;
    for (int index = 0; index < unplaced.size(); index++) {
      guessed +=
          shareAmongBusiest(ranges.values(), unplaced.second(index), unplaced.throttled(index));
    }
    return Math.round(guessed);
  }

  /** By a vote, since a query across partitions has one activity on several. */
  private static Optional<Integer> match(Named named, Map<String, Integer> rangeOfActivity) {
    Map<Integer, Long> votes =
        named.activities().texts().stream()
            .map(rangeOfActivity::get)
            .filter(Objects::nonNull)
            .collect(Collectors.groupingBy(id -> id, TreeMap::new, Collectors.counting()));
    long cast = votes.values().stream().mapToLong(Long::longValue).sum();
    return votes.keySet().stream().filter(id -> 2 * votes.getOrDefault(id, 0L) > cast).findFirst();
  }

  private static double shareAmongBusiest(
      Collection<RangeSurvey> ranges, long second, double refusals) {
    List<Timeline> active =
        ranges.stream()
            .map(RangeSurvey::timeline)
            .filter(each -> each.indexOf(second) >= 0)
            .toList();
    double most =
        active.stream().mapToDouble(each -> each.ru(each.indexOf(second))).max().orElse(0);
    List<Timeline> busiest =
        active.stream()
            .filter(each -> each.ru(each.indexOf(second)) >= AMONG_BUSIEST * most)
            .toList();
    for (Timeline timeline : busiest) {
      int index = timeline.indexOf(second);
      timeline.recount(
          index, timeline.requests(index), timeline.throttled(index) + refusals / busiest.size());
    }
    return busiest.isEmpty() ? 0 : refusals;
  }
}
