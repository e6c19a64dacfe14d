package io.orrery.advisor.forecast;

import io.orrery.advisor.report.Candidate;
import io.orrery.model.Limits;
import io.orrery.partition.RangeMap;
import io.orrery.partition.RequestUnits;
import io.orrery.partition.Throughput;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Some operations under one key, on the layout that a container would really have. */
final class Simulation {
  private static final int MAX_ROUNDS = 12;

  private final Placement placement;
  private final List<Flow> flows;
  private final Capacity capacity;
  private final StorageSplits splits;
  private final long storedBytes;
  private final Map<Integer, Outcome> byRaisedCount = new HashMap<>();
  private final Map<Integer, Outcome> byInitialCount = new HashMap<>();

  /** The loads of the operations on one layout, and the RU/s that they ask of each partition. */
  record Outcome(Terrain terrain, List<Flow.Load> loads, double[] ru) {
    double hottest() {
      return Arrays.stream(ru).max().orElseThrow();
    }

    double total() {
      return Arrays.stream(ru).sum();
    }

    /** The RU/s at which, divided as they are now, no partition is short. */
    double needed() {
      RangeMap ranges = terrain.ranges();
      return IntStream.range(0, ru.length)
          .mapToDouble(index -> ru[index] / ranges.shareOf(ranges.ranges().get(index)))
          .max()
          .orElseThrow();
    }
  }

  /**
   * A throughput and what happens under it.
   *
   * @param loadFirst whether it is set only after the data is loaded, so that splits follow the
   *     data
   */
  record Plan(int throughput, Outcome outcome, boolean loadFirst) {}

  Simulation(
      Placement placement,
      List<Flow> flows,
      Capacity capacity,
      StorageSplits splits,
      long storedBytes) {
    this.placement = placement;
    this.flows = flows;
    this.capacity = capacity;
    this.splits = splits;
    this.storedBytes = storedBytes;
  }

  /** At the stated throughput; otherwise at the least that serves, or at what an even key needs. */
  Plan plan() {
    if (capacity.ru() != null) {
      return created(capacity.ru());
    }
    return least().orElseGet(() -> created(rounded(created(1).outcome().total())));
  }

  /** The least throughput that serves the operations, starting from the layout that is assumed. */
  Optional<Plan> least() {
    Outcome outcome = created(capacity.ru() == null ? 1 : capacity.ru()).outcome();
    if (capacity.ru() != null && outcome.hottest() <= Limits.PHYSICAL_PARTITION_RU) {
      return Optional.of(new Plan(rounded(outcome.needed()), outcome, false))
          .filter(Simulation::serves);
    }
    // Every partition pays for every fan-out, however many there are.
    double fanOuts =
        flows.stream()
            .filter(flow -> flow.route() == Candidate.Route.FAN_OUT)
            .mapToDouble(flow -> flow.operation().perSecond())
            .sum();
    if (fanOuts * RequestUnits.query(0, 0, 0, false) > Limits.PHYSICAL_PARTITION_RU) {
      return Optional.empty();
    }
    boolean divisible = placement.keying().definition().levels() > 1;
    return search(outcome.total(), this::created)
        .or(() -> divisible ? search(outcome.total(), this::raised) : Optional.empty());
  }

  /** More RU/s bring more partitions, which divide the load anew and make fan-out dearer. */
  private Optional<Plan> search(double from, IntFunction<Plan> planAt) {
    int throughput = rounded(from);
    for (int round = 0; round < MAX_ROUNDS; round++) {
      Plan plan = planAt.apply(throughput);
      if (serves(plan)) {
        // Lowering the throughput would give fewer splits, so a raised one stays as it is.
        return Optional.of(
            plan.loadFirst()
                ? plan
                : new Plan(rounded(plan.outcome().needed()), plan.outcome(), false));
      }
      if (throughput == Throughput.MAX_RU) {
        break;
      }
      throughput =
          rounded(
              Math.max(
                  Math.min(plan.outcome().needed(), 3.0 * throughput),
                  throughput * (1 + round * 0.05)));
    }
    return Optional.empty();
  }

  private static boolean serves(Plan plan) {
    return plan.outcome().needed() <= plan.throughput()
        && plan.outcome().hottest() <= Limits.PHYSICAL_PARTITION_RU;
  }

  private int rounded(double ru) {
    int minimum = new Throughput(capacity.mode(), 0, 0).minimum(storedBytes);
    return Math.min(
        Throughput.MAX_RU,
        Math.max(minimum, capacity.mode().roundUp(Math.min(ru, Throughput.MAX_RU))));
  }

  private Plan created(int throughput) {
    return new Plan(
        throughput,
        byInitialCount.computeIfAbsent(capacity.initialPartitions(throughput), this::startingWith),
        false);
  }

  private Plan raised(int throughput) {
    int count = new Throughput(capacity.mode(), throughput, throughput).partitionsNeeded();
    return new Plan(
        throughput,
        byRaisedCount.computeIfAbsent(count, unused -> on(splits.raisedTo(count))),
        true);
  }

  private Outcome startingWith(int count) {
    RangeMap actual = capacity.ranges();
    RangeMap initial =
        actual != null && actual.size() >= count
            ? actual
            : RangeMap.equalRanges(placement.keying().definition().scheme(), count);
    return on(splits.after(initial));
  }

  private Outcome on(RangeMap ranges) {
    var terrain = new Terrain(placement, ranges);
    List<Flow.Load> loads = flows.stream().map(flow -> flow.on(terrain)).toList();
    double[] ru = new double[terrain.size()];
    for (int flow = 0; flow < flows.size(); flow++) {
      for (int partition = 0; partition < ru.length; partition++) {
        ru[partition] += flows.get(flow).operation().perSecond() * loads.get(flow).ru()[partition];
      }
    }
    return new Outcome(terrain, loads, ru);
  }
}
