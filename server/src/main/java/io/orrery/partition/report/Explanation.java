package io.orrery.partition.report;

import io.orrery.model.JsonArray;
import io.orrery.partition.RequestUnits;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where a query went, why, and what it cost there.
 *
 * @param reason a clause such as "the filter fixes /shop to one value"
 * @param keys the keys and prefixes that the filter allows; the empty prefix stands for all
 * @param physicalPartitions how many the container has
 */
public record Explanation(
    String reason, List<JsonArray> keys, int physicalPartitions, long results, List<Visit> visits) {

  public Explanation {
    visits = visits.stream().map(Visit::rounded).toList();
  }

  /** The work done on one physical partition. Each page that needs it is one round trip. */
  public record Visit(int range, double ru, int roundTrips, long loadedItems) {
    Visit plus(Visit other) {
      return new Visit(
          range, ru + other.ru, roundTrips + other.roundTrips, loadedItems + other.loadedItems);
    }

    Visit rounded() {
      return new Visit(range, RequestUnits.round(ru), roundTrips, loadedItems);
    }
  }

  /** The explanation of the pages so far and of one more. */
  public Explanation plus(Explanation page) {
    Map<Integer, Visit> byRange = new TreeMap<>();
    Stream.concat(visits.stream(), page.visits.stream())
        .forEach(visit -> byRange.merge(visit.range, visit, Visit::plus));
    return new Explanation(
        reason,
        keys,
        page.physicalPartitions,
        results + page.results,
        List.copyOf(byRange.values()));
  }

  public double ru() {
    return RequestUnits.round(visits.stream().mapToDouble(Visit::ru).sum());
  }

  public int roundTrips() {
    return visits.stream().mapToInt(Visit::roundTrips).sum();
  }
}
