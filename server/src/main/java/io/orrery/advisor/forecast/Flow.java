package io.orrery.advisor.forecast;

import io.orrery.advisor.report.Candidate.Route;
import io.orrery.model.PropertyPath;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.analysis.KeyScope;
import io.orrery.sql.binding.ItemPath;
import io.orrery.workload.Action;
import io.orrery.workload.Operation;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.OperationTraffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One operation under one key: where its requests go, and what they cost there. */
final class Flow {
  private final Operation operation;
  private final Placement placement;
  private final boolean runsQuery;
  private final double[] pointRu;
  private final double[] pointShares;
  private final List<Routed> queries = new ArrayList<>();
  private Route route = Route.POINT;
  private int depth;

  /**
   * A query case under the key.
   *
   * @param followsItem whether it goes where the item that it is about lies
   */
  private record Routed(
      QueryCase query,
      double share,
      List<HashInterval> intervals,
      boolean single,
      boolean followsItem) {}

  /** A share of the requests, which visits several physical partitions and needs them all. */
  record Visit(double share, int[] partitions) {}

  /** A request's mean charge on each partition, and the shares of requests by where they go. */
  record Load(double[] ru, double[] alone, List<Visit> together) {
    double meanRu() {
      return Arrays.stream(ru).sum();
    }

    double meanPartitions() {
      return Arrays.stream(alone).sum()
          + together.stream().mapToDouble(visit -> visit.share() * visit.partitions().length).sum();
    }

    /**
     * A partition admits requests from the start of each second until its budget is spent, so a
     * request on several is refused if it comes after the first of them has run out.
     */
    double throttledShare(double[] refusedByPartition) {
      double single =
          IntStream.range(0, alone.length)
              .mapToDouble(index -> alone[index] * refusedByPartition[index])
              .sum();
      return single
          + together.stream()
              .mapToDouble(
                  visit ->
                      visit.share()
                          * Arrays.stream(visit.partitions())
                              .mapToDouble(index -> refusedByPartition[index])
                              .max()
                              .orElse(0))
              .sum();
    }
  }

  /** On a secondary index every read is a query, since its items have ids of their own. */
  Flow(Model model, Placement placement, OperationTraffic stream, boolean onIndex) {
    this.operation = stream.operation();
    this.placement = placement;
    Action action = operation.action();
    this.runsQuery = onIndex ? !action.writes() : placement.keying().needsQuery(action);
    boolean hasPoint = action.writes() || !runsQuery;
    pointRu = placement.sum(stream.demand(), hasPoint ? model.pointCharge(action) : subject -> 0);
    pointShares = placement.sum(stream.demand(), subject -> runsQuery ? 0 : 1);
    if (runsQuery) {
      PropertyPath first = placement.keying().source().paths().get(0);
      boolean drawsFirstLevel = stream.query().orElseThrow().paths().contains(ItemPath.of(first));
      model.casesOf(stream).forEach(query -> addQuery(query, drawsFirstLevel));
    }
  }

  private void addQuery(QueryCase query, boolean drawsFirstLevel) {
    Keying keying = placement.keying();
    KeyScope scope = keying.scopeOf(query.query());
    int levels =
        scope.keys().stream()
            .mapToInt(PartitionKey::size)
            .min()
            .orElse(keying.definition().levels());
    Route own =
        levels == 0
            ? Route.FAN_OUT
            : levels < keying.definition().levels()
                ? Route.PREFIX
                : keying.buckets() > 0 ? Route.BUCKETS : Route.KEY;
    route = own.compareTo(route) > 0 ? own : route;
    depth = Math.max(depth, levels);
    // A query that can match nothing is still sent somewhere.
    List<HashInterval> intervals =
        scope.isNothing() ? List.of(HashInterval.point(KeyHash.MIN)) : scope.intervals();
    queries.add(
        new Routed(
            query,
            query.share(),
            intervals,
            scope.isSingleKey(),
            drawsFirstLevel && levels > 0 && scope.keys().size() == 1));
  }

  Operation operation() {
    return operation;
  }

  Route route() {
    return route;
  }

  /** How many levels of the key its filter gives. */
  int depth() {
    return depth;
  }

  boolean becomesQuery() {
    return runsQuery
        && Keying.knownBy(operation.action())
            .filter(known -> known.contains(PropertyPath.ID))
            .isPresent();
  }

  /** Adds the RU/s that stay within single logical partitions, by spot. */
  void addKeyLoads(double[] bySpot) {
    for (int spot = 0; spot < bySpot.length; spot++) {
      bySpot[spot] += operation.perSecond() * pointRu[spot];
    }
    for (Routed routed : queries) {
      if (routed.single()) {
        double ru = operation.perSecond() * wholeCharge(routed.query());
        if (routed.followsItem()) {
          routed
              .query()
              .members()
              .forEach((subject, share) -> bySpot[placement.spotOf(subject)] += share * ru);
        } else {
          bySpot[placement.spotOf(routed.query().matches().get(0).subject())] +=
              routed.share() * ru;
        }
      }
    }
  }

  Load on(Terrain terrain) {
    var load = new Load(terrain.totals(pointRu), terrain.totals(pointShares), new ArrayList<>());
    double[] followingRu = new double[pointRu.length];
    double[] followingShares = new double[pointRu.length];
    for (Routed routed : queries) {
      int[] partitions = terrain.touching(routed.intervals());
      if (routed.followsItem() && partitions.length == 1) {
        double ru = wholeCharge(routed.query());
        routed
            .query()
            .members()
            .forEach(
                (subject, share) -> {
                  followingRu[placement.spotOf(subject)] += share * ru;
                  followingShares[placement.spotOf(subject)] += share;
                });
      } else {
        addVisit(routed, partitions, terrain, load);
      }
    }
    for (int spot = 0; spot < followingRu.length; spot++) {
      terrain.pour(spot, followingRu[spot], load.ru());
      terrain.pour(spot, followingShares[spot], load.alone());
    }
    return load;
  }

  private static double wholeCharge(QueryCase query) {
    return query.charge(
        total(query, QueryCase.Match::bytes),
        total(query, QueryCase.Match::rows),
        total(query, QueryCase.Match::returnedBytes));
  }

  private static double total(QueryCase query, ToDoubleFunction<QueryCase.Match> amount) {
    double total = 0;
    for (QueryCase.Match match : query.matches()) {
      total += match.times() * amount.applyAsDouble(match);
    }
    return total;
  }

  private void addVisit(Routed routed, int[] partitions, Terrain terrain, Load load) {
    QueryCase query = routed.query();
    double[] shares = itemShares(query, partitions, terrain);
    double loaded = total(query, QueryCase.Match::bytes);
    double rows = total(query, QueryCase.Match::rows);
    double returned = total(query, QueryCase.Match::returnedBytes);
    for (int index = 0; index < partitions.length; index++) {
      double share = shares[index];
      load.ru()[partitions[index]] +=
          routed.share() * query.charge(loaded * share, rows * share, returned * share);
    }
    load.together().add(new Visit(routed.share(), partitions));
  }

  /** How the bytes that a query loads are divided among the partitions that it visits. */
  private double[] itemShares(QueryCase query, int[] partitions, Terrain terrain) {
    Map<Integer, Double> bySpot = new HashMap<>();
    query
        .matches()
        .forEach(
            match ->
                bySpot.merge(
                    placement.spotOf(match.subject()), match.times() * match.bytes(), Double::sum));
    double[] bytes = new double[terrain.size()];
    bySpot.forEach((spot, amount) -> terrain.pour(spot, amount, bytes));
    double total = Arrays.stream(partitions).mapToDouble(index -> bytes[index]).sum();
    return Arrays.stream(partitions)
        .mapToDouble(index -> total > 0 ? bytes[index] / total : 1.0 / partitions.length)
        .toArray();
  }
}
