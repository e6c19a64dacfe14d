package io.orrery.diagnose.survey;

import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.datasketches.hll.HllSketch;

/** The kinds of request in a container's busiest minutes, and the keys that they name. */
public final class OperationMix {
  private static final int WINDOW_SECONDS = 300;
  private static final int MAX_KINDS = 50;

  private final long from;
  private final long to;
  private final Map<Kind, KeyTally> tallies = new HashMap<>();
  private final HllSketch firstLevels = new HllSketch();

  private record Kind(String operation, boolean keyed) {}

  /** One kind of request, throttled ones included, with the keys' shares of its requests. */
  public record Rate(String operation, boolean keyed, double perSecond, KeyMix keys) {}

  /** Picks the five minutes of the clock in which most requests were made. */
  OperationMix(List<Timeline> timelines) {
    Map<Long, Double> asked = new TreeMap<>();
    for (Timeline each : timelines) {
      each.indexes()
          .forEach(
              index ->
                  asked.merge(
                      each.second(index) / WINDOW_SECONDS,
                      each.requests(index) + each.throttled(index),
                      Double::sum));
    }
    long start =
        asked.isEmpty()
            ? 0
            : Collections.max(asked.entrySet(), Map.Entry.comparingByValue()).getKey()
                * WINDOW_SECONDS;
    from = Math.max(start, timelines.stream().mapToLong(Timeline::first).min().orElse(0));
    to =
        Math.min(
            start + WINDOW_SECONDS - 1,
            timelines.stream().mapToLong(Timeline::last).max().orElse(0));
  }

  void add(long second, String operation, String key, double requests) {
    int levelEnd = key.startsWith("[\"") ? key.indexOf("\",") : key.indexOf(',');
    firstLevels.update(levelEnd < 0 ? key : key.substring(0, levelEnd));
    var kind = new Kind(operation, !key.isEmpty());
    if (second >= from
        && second <= to
        && (tallies.size() < MAX_KINDS || tallies.containsKey(kind))) {
      tallies.computeIfAbsent(kind, unused -> new KeyTally()).add(key, requests);
    }
  }

  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  /** How many values of the key's first level had any traffic. */
  public long distinctFirstLevels() {
    return Math.round(firstLevels.getEstimate());
  }

  /** The most frequent first. */
  public List<Rate> rates() {
    List<Rate> rates = new ArrayList<>();
    tallies.forEach(
        (kind, tally) ->
            rates.add(
                new Rate(
                    kind.operation(), kind.keyed(), tally.total() / (to - from + 1), tally.mix())));
    rates.sort(
        Comparator.comparingDouble(Rate::perSecond).reversed().thenComparing(Rate::operation));
    return rates;
  }
}
