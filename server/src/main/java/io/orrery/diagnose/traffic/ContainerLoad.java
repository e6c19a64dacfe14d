package io.orrery.diagnose.traffic;

import io.orrery.partition.HashScheme;
import io.orrery.partition.Throughput;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was asked of a container, and what it had to answer with.
 *
 * @param partitionCount its physical partitions, idle ones included
 * @param partitions the live ones that had traffic, in hash order
 * @param retired those that a split or merge ended meanwhile
 * @param levels the levels of its key
 * @param largeKeys largest first
 * @param storedBytes its whole size, if known
 * @param throttlingCounted whether 429s were counted, and not estimated
 * @param notes what had to be inferred or assumed
 */
public record ContainerLoad(
    Place place,
    Throughput throughput,
    int partitionCount,
    List<PartitionLoad> partitions,
    List<PartitionLoad> retired,
    HashScheme scheme,
    int levels,
    List<LargeKey> largeKeys,
    @Nullable Long storedBytes,
    boolean throttlingCounted,
    List<String> notes) {

  /** Azure calls a few percent of 429s healthy, but not when they come in one long spell. */
  private static final double TOLERABLE_SHARE = 0.01;

  private static final int TOLERABLE_SECONDS = 30;

  public Stream<PartitionLoad> everyPartition() {
    return Stream.concat(partitions.stream(), retired.stream());
  }

  /** The first second with traffic. */
  public long first() {
    return everyPartition().mapToLong(each -> each.timeline().first()).min().orElse(0);
  }

  public long last() {
    return everyPartition().mapToLong(each -> each.timeline().last()).max().orElse(0);
  }

  /** The first second of the present layout. */
  public long layoutSince() {
    return retired.stream().mapToLong(each -> each.timeline().last() + 1).max().orElse(first());
  }

  /** The share of requests that were throttled under the present layout. */
  public double throttledShare() {
    double throttled = 0;
    double asked = 0;
    for (PartitionLoad partition : partitions) {
      Timeline timeline = partition.timeline();
      for (int index = timeline.indexFrom(layoutSince()); index < timeline.size(); index++) {
        throttled += timeline.throttled(index);
        asked += partition.asked(index);
      }
    }
    return throttled == 0 ? 0 : throttled / asked;
  }

  /** The live partitions that throttle enough to matter, worst first. */
  public List<PartitionLoad> hotPartitions() {
    return partitions.stream()
        .filter(ContainerLoad::isHot)
        .sorted(Comparator.comparingDouble(each -> -each.timeline().totalThrottled()))
        .toList();
  }

  private static boolean isHot(PartitionLoad partition) {
    Timeline timeline = partition.timeline();
    return partition.throttledShare() >= TOLERABLE_SHARE
        || timeline.indexes().filter(index -> timeline.throttled(index) > 0).count()
            >= TOLERABLE_SECONDS;
  }

  public List<LargeKey> keysAtRisk() {
    return largeKeys.stream().filter(LargeKey::isAtRisk).toList();
  }

  /** What each partition holds beyond the listed keys, if the rest of the data is spread evenly. */
  public long unlistedBytesEach() {
    return (bytesAtLeast() - largeKeys.stream().mapToLong(LargeKey::bytes).sum()) / partitionCount;
  }

  /** Its size or, failing that, the size of the keys that are listed. */
  public long bytesAtLeast() {
    long listed = largeKeys.stream().mapToLong(LargeKey::bytes).sum();
    return storedBytes == null ? listed : Math.max(listed, storedBytes);
  }
}
