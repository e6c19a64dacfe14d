package io.orrery.advisor;

import io.orrery.advisor.forecast.Capacity;
import io.orrery.client.ContainerName;
import io.orrery.model.IndexingPolicy;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.workload.Workload;
import io.orrery.workload.traffic.Keying;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the items are now.
 *
 * @param name the container, as commands name it
 * @param throughput null unless its user chose one
 * @param ranges its layout; null for files, and for a container that was deleted
 */
public record Origin(
    @Nullable ContainerName name,
    @Nullable KeyDefinition key,
    IndexingPolicy indexing,
    @Nullable Throughput throughput,
    @Nullable RangeMap ranges,
    int storageScale) {
  public static Origin files(@Nullable KeyDefinition key) {
    return new Origin(null, key, IndexingPolicy.DEFAULT, null, null, 1);
  }

  /** The workload's word stands; where it is silent, a container tells its real capacity. */
  Capacity capacityFor(Keying keying, Workload workload) {
    Capacity stated = Capacity.of(workload);
    if (throughput == null
        || ranges == null
        || (stated.ru() != null && stated.ru() != throughput.ru())) {
      return stated;
    }
    Throughput.Mode mode = Objects.requireNonNullElse(workload.mode(), throughput.mode());
    int partitions = Objects.requireNonNullElse(workload.partitions(), ranges.size());
    var actual = new Capacity(throughput.ru(), mode, partitions, null);
    return isKey(keying) && partitions == ranges.size() ? actual.on(ranges) : actual;
  }

  boolean isKey(Keying keying) {
    return !keying.isSynthetic() && key != null && keying.source().paths().equals(key.paths());
  }
}
