package io.orrery.partition.report;

import io.orrery.model.JsonArray;
import io.orrery.partition.Throughput;
import java.util.List;

/**
 * How a container's data and traffic fall on its partitions. Each list of keys holds the first
 * level's, greatest first, then the second's, and so on; a prefix is a key with fewer levels.
 *
 * @param seconds how far back the figures of use reach
 * @param logicalPartitions how many there are in the part that the key lists cover
 * @param sizesAgeSeconds how long ago that count and {@code largest} were true; 0 if they still are
 * @param findings what is wrong, worst first
 */
public record PartitionReport(
    String container,
    List<String> partitionKey,
    Provisioned throughput,
    int storageScale,
    int loadScale,
    int seconds,
    long logicalPartitions,
    long sizesAgeSeconds,
    List<Physical> partitions,
    List<LargeKey> largest,
    List<BusyKey> busiest,
    List<Finding> findings) {

  /**
   * The throughput that pays for the container.
   *
   * @param minimum the least that it can be lowered to
   * @param shared whether it is the database's
   * @param enforced whether requests beyond it are refused
   */
  public record Provisioned(
      Throughput.Mode mode, int ru, int minimum, boolean shared, boolean enforced) {}

  /** One physical partition. */
  public record Physical(RangeFigures range, Use use) {}

  /** A key or prefix, the physical partitions that it lies on, and its exact size. */
  public record LargeKey(JsonArray key, List<Integer> ranges, long bytes, long items) {}

  /** A key or prefix, with estimates of the units that it spent and the 429s that it got. */
  public record BusyKey(JsonArray key, List<Integer> ranges, double ru, long throttled) {}
}
