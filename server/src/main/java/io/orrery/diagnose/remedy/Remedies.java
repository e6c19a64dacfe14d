package io.orrery.diagnose.remedy;

import io.orrery.diagnose.remedy.Remedy.Kind;
import io.orrery.diagnose.remedy.Remedy.Outcome;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.LargeKey;
import io.orrery.model.Limits;
import io.orrery.model.Shell;
import io.orrery.model.Words;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Price;
import io.orrery.partition.Throughput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tries every remedy on a container's traffic, and ranks them. */
public final class Remedies {
  /** A remedy helps if it leaves no more than this much of the throttling. */
  private static final double HELPFUL = 0.8;

  private final ContainerLoad load;
  private final Workbench bench;
  private final DataRemedies data;

  public Remedies(ContainerLoad load, Price price) {
    this.load = load;
    this.bench = new Workbench(load, price);
    this.data = new DataRemedies(bench);
  }

  /** Dollars a month for the throughput as it is. */
  public long presentCost() {
    return Math.round(bench.present().cost());
  }

  /**
   * The remedies, best first; none if nothing is wrong. Cures come first, settings before moves of
   * data and then the cheapest. Those that only help follow, by the throttling that they leave.
   */
  public List<Remedy> ranked() {
    if (load.hotPartitions().isEmpty() && load.keysAtRisk().isEmpty()) {
      return List.of();
    }
    var throughput = new ThroughputRemedies(bench);
    var layout = new LayoutRemedies(bench);
    return Stream.of(
            throughput.moreThroughput(),
            throughput.autoscale(),
            layout.redistribute(),
            layout.merge(),
            layout.split(),
            data.moveTenant(),
            data.newKey())
        .sorted(
            Comparator.comparing(this::outcome)
                .thenComparingDouble(this::shortfall)
                .thenComparingDouble(this::weighedCost))
        .map(this::describe)
        .toList();
  }

  private double shortfall(Trial trial) {
    return switch (outcome(trial)) {
      case CURES -> trial.kind().movesData() ? 2 : trial.unsure() ? 1 : 0;
      case HELPS -> Figures.rounded(trial.result().throttledShare(), 2);
      case CANNOT_HELP -> 0;
    };
  }

  private double weighedCost(Trial trial) {
    return outcome(trial) == Outcome.CANNOT_HELP ? 0 : trial.kind().weigh(trial.result().cost());
  }

  private Outcome outcome(Trial trial) {
    if (trial.steps().isEmpty()) {
      return Outcome.CANNOT_HELP;
    }
    List<LargeKey> left = keysLeftAtRisk(trial);
    boolean easesStorage = left.size() < load.keysAtRisk().size();
    if (load.hotPartitions().isEmpty()) {
      return left.isEmpty() ? Outcome.CURES : easesStorage ? Outcome.HELPS : Outcome.CANNOT_HELP;
    }
    if (bench.cures(trial.result()) && left.stream().noneMatch(LargeKey::isFull)) {
      return Outcome.CURES;
    }
    boolean easesThrottling =
        trial.result().throttledShare() <= HELPFUL * bench.present().throttledShare();
    return easesThrottling || easesStorage ? Outcome.HELPS : Outcome.CANNOT_HELP;
  }

  private List<LargeKey> keysLeftAtRisk(Trial trial) {
    Predicate<LargeKey> moves =
        large ->
            trial.kind() == Kind.NEW_KEY
                || (trial.kind() == Kind.MOVE_TENANT
                    && data.tenant().filter(large.key()::startsWith).isPresent());
    return load.keysAtRisk().stream().filter(moves.negate()).toList();
  }

  private Remedy describe(Trial trial) {
    Outcome outcome = outcome(trial);
    boolean usable = outcome != Outcome.CANNOT_HELP;
    List<Step> steps = usable ? trial.steps() : List.of();
    var calls = new AzureCalls(load.place());
    String container = Shell.word(load.place().name());
    return new Remedy(
        trial.kind(),
        outcome,
        usable ? trial.title() : generalTitle(trial.kind()),
        explain(trial, usable),
        Figures.rounded(trial.result().throttledShare(), 4),
        Math.round(trial.result().cost()),
        trial.result().ru(),
        usable ? trial.targets() : Map.of(),
        usable ? irreversible(trial) : List.of(),
        steps.stream().flatMap(step -> step.prerequisites().stream()).distinct().toList(),
        steps.stream().flatMap(step -> step.azure(calls).stream()).toList(),
        steps.stream().flatMap(step -> step.orrery(container).stream()).toList(),
        steps.stream().flatMap(step -> step.changes().stream()).toList());
  }

  private static String generalTitle(Kind kind) {
    return switch (kind) {
      case MORE_THROUGHPUT -> "More RU/s";
      case AUTOSCALE -> "Autoscale";
      case REDISTRIBUTE -> "Redistribute RU/s";
      case MERGE -> "Merge partitions";
      case SPLIT -> "Split a partition";
      case MOVE_TENANT -> "Move one tenant out";
      case NEW_KEY -> "A new partition key";
    };
  }

  private String explain(Trial trial, boolean usable) {
    List<String> sentences = new ArrayList<>();
    if (usable) {
      sentences.add(trial.reason());
    }
    if (!load.hotPartitions().isEmpty() && !bench.cures(trial.result())) {
      sentences.add(trial.obstacle().isEmpty() ? ceiling() : trial.obstacle());
    }
    keysLeftAtRisk(trial).stream()
        .findFirst()
        .ifPresent(
            large ->
                sentences.add(
                    Words.format("It does not lift the 20 GB limit on %s.", large.key())));
    return String.join(" ", sentences);
  }

  /** The limit that no setting moves. */
  private String ceiling() {
    double tolerance = bench.tolerance();
    Lane worst =
        Collections.max(bench.lanes(), Comparator.comparingDouble(lane -> lane.wants(tolerance)));
    List<KeyMix> mixes = worst.source().mixes();
    for (PartitionKey key : worst.source().mixWhenHot().ranked()) {
      double wanted =
          key.size() == load.levels()
              ? worst.with(phase -> mixes.get(phase).shareOf(key)).wants(tolerance)
              : 0;
      if (wanted > Limits.PHYSICAL_PARTITION_RU) {
        return Words.format(
            "%s alone wants about %s, and nothing gives one logical key more than 10,000 RU/s.",
            key, Figures.rate(wanted));
      }
    }
    return worst.wants(tolerance) > Limits.PHYSICAL_PARTITION_RU
        ? Words.format(
            "The keys of partition %d want about %s. Those that stay together get 10,000 RU/s at most.",
            worst.source().id(), Figures.rate(worst.wants(tolerance)))
        : "The partitions that are left would still want more than they can be given.";
  }

  private List<String> irreversible(Trial trial) {
    List<String> effects = new ArrayList<>();
    Throughput now = load.throughput();
    Throughput.Mode mode = trial.result().mode();
    int before = new Throughput(mode, now.ru(), now.highestEver()).minimum(load.bytesAtLeast());
    int after =
        new Throughput(mode, trial.result().ru(), Math.max(now.highestEver(), trial.peakRu()))
            .minimum(load.bytesAtLeast());
    if (after > before && !trial.kind().movesData()) {
      effects.add(
          Words.format(
              "The least throughput that can be set rises for good, from %s to %s.",
              Figures.rate(before), Figures.rate(after)));
    }
    effects.addAll(trial.lasting());
    return effects;
  }
}
