package io.orrery.diagnose.remedy;

import io.orrery.diagnose.remedy.Remedy.Kind;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.LargeKey;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.model.Words;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Throughput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The remedies that copy data under another key, which is taken to spread it evenly. */
final class DataRemedies {
  /** No real key is perfectly even. */
  private static final double UNEVENNESS = 1.2;

  /** A tenant with less of a hot partition's traffic is not worth a container. */
  private static final double WORTH_MOVING = 0.2;

  private final Workbench bench;
  private final ContainerLoad load;

  DataRemedies(Workbench bench) {
    this.bench = bench;
    this.load = bench.load();
  }

  Trial newKey() {
    var replay = new Replay();
    int total = spread(Lane.joined(bench.lanes()), bench.ru(), replay);
    String reason =
        "This supposes a key that spreads data and requests evenly, and charges that stay the same."
            + " The logs show only the present key: --write-workload and orrery advise find the new one.";
    List<Step> steps = List.of(new Step.CopyToNewKey(bench.mode(), total));
    return Trial.of(
        Kind.NEW_KEY,
        "Copy to a new partition key",
        reason,
        bench.result(bench.mode(), total, replay),
        steps);
  }

  Trial moveTenant() {
    Optional<PartitionKey> found = tenant();
    if (found.isEmpty()) {
      return Trial.futile(
          Kind.MOVE_TENANT, "Move one tenant out", "No one tenant stands out.", bench.present());
    }
    PartitionKey tenant = found.get();
    var staying = new Replay();
    List<Lane> leaving = new ArrayList<>();
    for (Lane lane : bench.lanes()) {
      List<KeyMix> mixes = lane.source().mixes();
      staying.play(
          lane.with(phase -> Math.max(0, 1 - mixes.get(phase).shareOf(tenant))),
          lane.source().budget(),
          1);
      if (mixes.stream().anyMatch(mix -> mix.shareOf(tenant) > 0)) {
        leaving.add(lane.with(phase -> mixes.get(phase).shareOf(tenant)));
      }
    }
    var moved = new Replay();
    int ownRu = spread(Lane.joined(leaving), 0, moved);
    double cost =
        bench.result(bench.mode(), bench.ru(), staying).cost()
            + bench.result(bench.mode(), ownRu, moved).cost();
    staying.addCountsOf(moved);

    var result = new Trial.Result(bench.mode(), bench.ru(), staying.throttledShare(), cost);
    String reason =
        Words.format(
            "It gets a container of its own, with a finer key and %s. The others keep theirs.",
            Figures.rate(ownRu));
    Trial trial =
        Trial.of(
            Kind.MOVE_TENANT,
            "Move " + tenant + " out",
            reason,
            result,
            List.of(new Step.MoveOut(bench.mode(), ownRu)));
    return bench.cures(result)
        ? trial
        : trial.withObstacle("Those who stay still want more than their partitions have.");
  }

  /** The first level of the key that is full, or else of the one that throttles, or fills. */
  Optional<PartitionKey> tenant() {
    Optional<LargeKey> atRisk = load.keysAtRisk().stream().findFirst();
    Optional<PartitionKey> busiest =
        load.hotPartitions().stream()
            .findFirst()
            .map(PartitionLoad::mixWhenHot)
            .flatMap(
                mix ->
                    mix.ranked().stream()
                        .findFirst()
                        .filter(key -> mix.shareOf(key) >= WORTH_MOVING));
    return atRisk
        .filter(LargeKey::isFull)
        .map(LargeKey::key)
        .or(() -> busiest)
        .or(() -> atRisk.map(LargeKey::key))
        .map(key -> key.prefix(1));
  }

  /** Replays a lane spread over a new container, and returns the RU/s that this is given. */
  private int spread(Lane all, int atLeastRu, Replay replay) {
    int total =
        Math.min(
            Throughput.MAX_RU,
            bench.mode().roundUp(Math.max(atLeastRu, UNEVENNESS * all.wants(bench.tolerance()))));
    int partitions = new Throughput(bench.mode(), total, total).partitionsNeeded();
    replay.play(all.times(1.0 / partitions), (double) total / partitions, partitions);
    return total;
  }
}
