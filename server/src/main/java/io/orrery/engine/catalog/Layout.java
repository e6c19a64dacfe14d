package io.orrery.engine.catalog;

import io.orrery.engine.format.Size;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.RangeMap;
import io.orrery.partition.SizedRange;
import java.util.List;
import java.util.Optional;

/**
 * A container's state at one moment, with the owner of each of its ranges.
 *
 * @param partitions in hash order, as the ranges are
 */
public record Layout(ContainerState state, List<Partition> partitions) {

  public RangeMap ranges() {
    return state.ranges();
  }

  public Partition at(KeyHash hash) {
    return partitions.get(ranges().indexOf(hash));
  }

  public Partition ownerOf(KeyRange range) {
    return at(range.interval().min());
  }

  public Optional<Partition> find(int rangeId) {
    return ranges().find(rangeId).map(this::ownerOf);
  }

  public List<Partition> overlapping(HashInterval interval) {
    int first = ranges().indexOf(interval.min());
    return partitions.subList(first, first + ranges().overlapping(interval).size());
  }

  /** The real size of the container, before any storage scale. */
  public Size size() {
    return partitions.stream().map(each -> each.counters().size()).reduce(Size.ZERO, Size::plus);
  }

  /** The bytes of a partition as they count towards limits. */
  public long scaledBytes(Partition partition) {
    return state.scale().bytes(partition.counters().size().bytes());
  }

  public List<SizedRange> sizedRanges() {
    return partitions.stream()
        .map(each -> new SizedRange(each.range(), scaledBytes(each)))
        .toList();
  }
}
