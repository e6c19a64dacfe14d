package io.orrery.diagnose.remedy;

import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.LargeKey;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.model.Limits;
import io.orrery.partition.KeyHash;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Price;
import io.orrery.partition.Throughput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** A container's demand as lanes, with the means to replay and price other layouts of it. */
final class Workbench {
  /** A cure leaves at most this share throttled, and at most a tenth of the present share. */
  private static final double CURED = 0.01;

  private final ContainerLoad load;
  private final Price price;
  private final List<Lane> lanes;
  private final double curedShare;
  private final Trial.Result present;
  private final Map<Integer, Map<PartitionKey, Long>> sizesByPartition = new HashMap<>();

  Workbench(ContainerLoad load, Price price) {
    this.load = load;
    this.price = price;
    long since = load.layoutSince();
    lanes = load.partitions().stream().map(partition -> Lane.of(partition, since)).toList();
    double share = load.throttledShare();
    curedShare = load.hotPartitions().isEmpty() ? CURED : Math.min(CURED, share / 10);
    Trial.Result replayed = replay(mode(), ru(), lanes, lane -> lane.source().budget());
    present = new Trial.Result(mode(), ru(), share, replayed.cost());
    placeLargeKeys();
  }

  /** A key lies on the partition that served it or, failing that, where its hash suggests. */
  private void placeLargeKeys() {
    NavigableMap<KeyHash, Integer> owners = new TreeMap<>();
    for (PartitionLoad partition : load.partitions()) {
      partition
          .knownKeys()
          .filter(key -> key.size() == load.levels())
          .forEach(key -> owners.put(load.scheme().hash(key), partition.id()));
    }
    for (LargeKey large : owners.isEmpty() ? List.<LargeKey>of() : load.largeKeys()) {
      var before = owners.floorEntry(load.scheme().hash(large.key()));
      int owner = (before == null ? owners.firstEntry() : before).getValue();
      sizesByPartition
          .computeIfAbsent(owner, id -> new HashMap<>())
          .put(large.key(), large.bytes());
    }
  }

  ContainerLoad load() {
    return load;
  }

  Throughput.Mode mode() {
    return load.throughput().mode();
  }

  int ru() {
    return load.throughput().ru();
  }

  List<Lane> lanes() {
    return lanes;
  }

  /** The partitions that had no traffic, whose ids are not known. */
  int idleCount() {
    return load.partitionCount() - lanes.size();
  }

  Trial.Result present() {
    return present;
  }

  boolean cures(Trial.Result result) {
    return result.throttledShare() <= curedShare;
  }

  /** The share of a lane's requests that a budget is sized to refuse at most. */
  double tolerance() {
    return curedShare / 2;
  }

  Map<PartitionKey, Long> listedSizes(Lane lane) {
    return sizesByPartition.getOrDefault(lane.source().id(), Map.of());
  }

  Contents contents(Lane lane) {
    return Contents.of(load, lane, listedSizes(lane));
  }

  /** The least throughput, not below the present one, whose equal shares serve these lanes. */
  int equalTotal(Throughput.Mode mode, List<Lane> layout, int partitions) {
    double each = layout.stream().mapToDouble(lane -> lane.needs(tolerance())).max().orElse(0);
    return Math.min(Throughput.MAX_RU, mode.roundUp(Math.max(ru(), each * partitions)));
  }

  Trial.Result replayEqual(Throughput.Mode mode, int total, List<Lane> layout, int partitions) {
    double each = Math.min(Limits.PHYSICAL_PARTITION_RU, (double) total / partitions);
    return replay(mode, total, layout, lane -> each);
  }

  Trial.Result replay(
      Throughput.Mode mode, int total, List<Lane> layout, ToDoubleFunction<Lane> budget) {
    var replay = new Replay();
    layout.forEach(lane -> replay.play(lane, budget.applyAsDouble(lane), 1));
    return result(mode, total, replay);
  }

  Trial.Result result(Throughput.Mode mode, int total, Replay replay) {
    double cost = price.monthly(mode, replay.billedRu(mode, total)) * load.place().regions();
    return new Trial.Result(mode, total, replay.throttledShare(), cost);
  }
}
