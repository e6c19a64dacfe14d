package io.orrery.advisor.forecast;

import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.workload.Workload;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a container is given. Where RU/s or partitions are not stated, a forecast picks them.
 *
 * @param ranges its real layout, if it exists already
 */
public record Capacity(
    @Nullable Integer ru,
    Throughput.Mode mode,
    @Nullable Integer partitions,
    @Nullable RangeMap ranges) {
  /** Azure starts a manual container with a physical partition for each of these. */
  public static final int MANUAL_RU_PER_PARTITION = 6000;

  public static Capacity of(Workload workload) {
    Throughput.Mode mode = Objects.requireNonNullElse(workload.mode(), Throughput.Mode.MANUAL);
    Integer ru = workload.throughput() == null ? null : mode.roundUp(workload.throughput());
    return new Capacity(ru, mode, workload.partitions(), null);
  }

  public Capacity on(RangeMap actual) {
    return new Capacity(ru, mode, partitions, actual);
  }

  /** The physical partitions that a container with these RU/s starts with. */
  int initialPartitions(int throughput) {
    var given = new Throughput(mode, throughput, throughput);
    return partitions == null
        ? given.initialPartitions(MANUAL_RU_PER_PARTITION)
        : Math.max(partitions, given.partitionsNeeded());
  }
}
