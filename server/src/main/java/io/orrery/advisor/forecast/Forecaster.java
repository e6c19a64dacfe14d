package io.orrery.advisor.forecast;

import io.orrery.advisor.report.Candidate;
import io.orrery.model.Limits;
import io.orrery.partition.KeyRange;
import io.orrery.partition.Price;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.OperationTraffic;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Makes the forecasts of one key. */
public final class Forecaster {
  private final Model model;
  private final Keying keying;
  private final Placement placement;
  private final double[] bytesBySpot;
  private final StorageSplits splits;

  public Forecaster(Model model, Keying keying) {
    this.model = model;
    this.keying = keying;
    this.placement = model.place(keying, true);
    this.bytesBySpot = model.bytesBySpot(placement);
    this.splits = new StorageSplits(placement, bytesBySpot);
  }

  public Forecast forecast(Capacity capacity, Price price, LocalDate today) {
    List<Flow> flows = flows(model.traffic().streams(), false);
    Simulation simulation = simulation(flows, capacity);
    Simulation.Plan plan = simulation.plan();
    List<Candidate.Partition> partitions = partitions(plan);
    List<Candidate.OperationUsage> operations = operations(flows, plan.outcome(), partitions);
    double total = plan.outcome().total();

    double[] keyLoads = new double[bytesBySpot.length];
    flows.forEach(flow -> flow.addKeyLoads(keyLoads));
    List<Placement.Spot> spots = placement.spots();
    Arrays.setAll(
        keyLoads,
        index ->
            spots.get(index).smeared() ? 0 : keyLoads[index] / spots.get(index).hashes().size());
    int busiest =
        IntStream.range(0, keyLoads.length)
            .boxed()
            .max(Comparator.comparingDouble(index -> keyLoads[index]))
            .orElseThrow();

    Optional<Simulation.Plan> cheapest =
        keyLoads[busiest] > Limits.PHYSICAL_PARTITION_RU ? Optional.empty() : simulation.least();
    Optional<Integer> least = cheapest.map(Simulation.Plan::throughput);
    var usage =
        new Candidate.Usage(
            plan.throughput(),
            total,
            Collections.max(
                    partitions, Comparator.comparingDouble(each -> each.ru() / each.budget()))
                .ru(),
            shareOf(operations, Candidate.OperationUsage::throttledShare),
            shareOf(operations, operation -> operation.route() == Candidate.Route.FAN_OUT ? 1 : 0),
            keyLoads[busiest] == 0
                ? null
                : keying.keyOf(model.json(spots.get(busiest).example())).toJson(),
            total == 0 ? 0 : Math.min(1, keyLoads[busiest] / total),
            least.orElse(null),
            cheapest.filter(Simulation.Plan::loadFirst).isPresent(),
            least.map(ru -> price.monthly(capacity.mode(), ru)).orElse(null),
            operations);
    Candidate.Storage storage = new Filling(model, placement, today).storage();
    return new Forecast(
        keying, storage, partitions, usage, flows.stream().anyMatch(flow -> flow.depth() > 1));
  }

  /** The least RU/s for some of the operations, on a container or on a secondary index. */
  public Optional<Integer> leastThroughput(
      List<OperationTraffic> streams, Capacity capacity, boolean onIndex) {
    return simulation(flows(streams, onIndex), capacity).least().map(Simulation.Plan::throughput);
  }

  private List<Flow> flows(List<OperationTraffic> streams, boolean onIndex) {
    return streams.stream().map(stream -> new Flow(model, placement, stream, onIndex)).toList();
  }

  private Simulation simulation(List<Flow> flows, Capacity capacity) {
    return new Simulation(placement, flows, capacity, splits, (long) model.growth().bytes());
  }

  private List<Candidate.Partition> partitions(Simulation.Plan plan) {
    Terrain terrain = plan.outcome().terrain();
    double[] bytes = terrain.totals(bytesBySpot);
    List<Candidate.Partition> partitions = new ArrayList<>();
    for (KeyRange range : terrain.ranges().ranges()) {
      int index = partitions.size();
      partitions.add(
          new Candidate.Partition(
              range.interval().min().toString(),
              range.interval().max().toString(),
              Math.round(bytes[index]),
              plan.outcome().ru()[index],
              terrain.ranges().budgetOf(range, plan.throughput())));
    }
    return partitions;
  }

  private static List<Candidate.OperationUsage> operations(
      List<Flow> flows, Simulation.Outcome outcome, List<Candidate.Partition> partitions) {
    double[] refused =
        partitions.stream()
            .mapToDouble(each -> each.ru() > each.budget() ? 1 - each.budget() / each.ru() : 0)
            .toArray();
    List<Candidate.OperationUsage> operations = new ArrayList<>();
    for (Flow flow : flows) {
      Flow.Load load = outcome.loads().get(operations.size());
      operations.add(
          new Candidate.OperationUsage(
              flow.operation().name(),
              flow.operation().perSecond(),
              flow.route(),
              flow.becomesQuery(),
              load.meanPartitions(),
              load.meanRu(),
              load.throttledShare(refused)));
    }
    return operations;
  }

  private static double shareOf(
      List<Candidate.OperationUsage> operations, ToDoubleFunction<Candidate.OperationUsage> share) {
    double all = operations.stream().mapToDouble(Candidate.OperationUsage::perSecond).sum();
    return all == 0
        ? 0
        : operations.stream()
                .mapToDouble(each -> each.perSecond() * share.applyAsDouble(each))
                .sum()
            / all;
  }
}
