package io.orrery.diagnose.remedy;

import static java.util.Objects.requireNonNull;

import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.model.JsonString;
import io.orrery.model.Limits;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyHash;
import io.orrery.partition.MedianFinder;
import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a partition holds, in hash order, as far as that is known: enough to say where a split would
 * cut it. Busy and large keys are known singly. Stand-ins carry the rest: a sample of the real
 * keys, and made-up keys under each busy prefix.
 */
final class Contents {
  private static final int STAND_INS = 32;

  /** A remainder below this is the sketches' rounding, and no sign of further keys. */
  private static final double NEGLIGIBLE = 0.001;

  private final HashScheme scheme;
  private final Lane lane;
  private final List<Parcel> parcels;

  private record Parcel(KeyHash hash, long bytes, double[] shares) {}

  private Contents(HashScheme scheme, Lane lane, List<Parcel> parcels) {
    this.scheme = scheme;
    this.lane = lane;
    this.parcels = parcels;
  }

  /**
   * Lays a partition out.
   *
   * @param sizes the listed keys that lie on it
   */
  static Contents of(ContainerLoad container, Lane lane, Map<PartitionKey, Long> sizes) {
    PartitionLoad partition = lane.source();
    Map<PartitionKey, double[]> shares = new HashMap<>();
    for (int phase = 0; phase < partition.phases().count(); phase++) {
      for (var entry :
          divide(partition, partition.mixes().get(phase), container.levels()).entrySet()) {
        shares
                .computeIfAbsent(entry.getKey(), key -> new double[partition.phases().count()])[
                phase] =
            entry.getValue();
      }
    }
    sizes.keySet().forEach(key -> shares.putIfAbsent(key, new double[partition.phases().count()]));

    int unlistedKeys = shares.size() - sizes.size();
    long each =
        Math.max(1, unlistedBytes(container, partition, shares, sizes) / Math.max(1, unlistedKeys));
    List<Parcel> parcels = new ArrayList<>();
    shares.forEach(
        (key, own) ->
            parcels.add(
                new Parcel(container.scheme().hash(key), sizes.getOrDefault(key, each), own)));
    parcels.sort(Comparator.comparing(Parcel::hash));
    return new Contents(container.scheme(), lane, parcels);
  }

  /** Shares of whole keys, real or standing in, that add up to one. */
  private static Map<PartitionKey, Double> divide(PartitionLoad partition, KeyMix mix, int levels) {
    Map<PartitionKey, Double> remainders = new HashMap<>(Map.of(PartitionKey.of(), 1.0));
    mix.shares()
        .forEach(
            (key, share) -> {
              remainders.merge(key, share, Double::sum);
              remainders.merge(key.prefix(key.size() - 1), -share, Double::sum);
            });
    Map<PartitionKey, Double> whole = new HashMap<>();
    remainders.forEach(
        (key, share) -> {
          if (key.size() == levels) {
            whole.merge(key, share, Double::sum);
          } else if (share > NEGLIGIBLE) {
            List<PartitionKey> standIns = standIns(partition, mix, key);
            standIns.forEach(each -> whole.merge(each, share / standIns.size(), Double::sum));
          }
        });
    return whole;
  }

  private static List<PartitionKey> standIns(
      PartitionLoad partition, KeyMix mix, PartitionKey prefix) {
    List<PartitionKey> quiet =
        partition.someKeys().stream().filter(key -> mix.shareOf(key.prefix(1)) == 0).toList();
    if (prefix.size() == 0 && !quiet.isEmpty()) {
      return quiet;
    }
    return IntStream.range(0, STAND_INS)
        .mapToObj(
            number ->
                Stream.concat(prefix.levels().stream(), Stream.of(new JsonString("\0" + number))))
        .map(levels -> new PartitionKey(levels.toList()))
        .toList();
  }

  /** An equal part of what the container is said to hold; failing that, as traffic suggests. */
  private static long unlistedBytes(
      ContainerLoad container,
      PartitionLoad partition,
      Map<PartitionKey, double[]> shares,
      Map<PartitionKey, Long> sizes) {
    if (container.storedBytes() != null) {
      return container.unlistedBytesEach();
    }
    double[] demand = partition.demandByPhase();
    double listedDemand = 0;
    for (PartitionKey key : sizes.keySet()) {
      double[] own = requireNonNull(shares.get(key));
      listedDemand +=
          IntStream.range(0, demand.length).mapToDouble(phase -> own[phase] * demand[phase]).sum();
    }
    long listed = sizes.values().stream().mapToLong(Long::longValue).sum();
    double room = (double) Math.max(0, Limits.PHYSICAL_PARTITION_BYTES - listed);
    double alike =
        listedDemand == 0 ? room / 2 : listed * (Arrays.stream(demand).sum() / listedDemand - 1);
    return (long) Math.min(room, alike);
  }

  Lane lane() {
    return lane;
  }

  /** The children of a split at the median of the data. With one key, the second is empty. */
  List<Contents> split() {
    var finder = new MedianFinder(scheme, parcels.stream().mapToLong(Parcel::bytes).sum());
    for (Parcel parcel : parcels) {
      if (!finder.offer(parcel.hash(), parcel.bytes())) {
        break;
      }
    }
    KeyHash cut = finder.median().orElse(KeyHash.MAX);
    int firstCount = (int) parcels.stream().filter(parcel -> parcel.hash().isBefore(cut)).count();
    return List.of(
        part(parcels.subList(0, firstCount)), part(parcels.subList(firstCount, parcels.size())));
  }

  private Contents part(List<Parcel> own) {
    return new Contents(
        scheme,
        lane.with(phase -> own.stream().mapToDouble(parcel -> parcel.shares()[phase]).sum()),
        own);
  }
}
