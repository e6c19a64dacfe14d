package io.orrery.advisor.report;

import io.orrery.model.JsonArray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key, and what it would do in production.
 *
 * @param key as {@code --candidate} takes it
 * @param paths what the container is created with
 * @param usable whether a container with this key could hold the items at all
 * @param sound whether none of its findings is a fault
 * @param traffic null without a workload
 * @param command null for the present key, and for one that the application must compute
 */
public record Candidate(
    String key,
    List<String> paths,
    boolean synthetic,
    boolean present,
    boolean usable,
    boolean sound,
    Storage storage,
    List<Partition> partitions,
    @Nullable Usage traffic,
    List<Finding> findings,
    @Nullable String command) {
  /**
   * How the key divides the data.
   *
   * @param largest its largest values, by bytes
   * @param fills null unless some value is on its way to 20 GB
   * @param busiestWriteShare the share of new items that one value takes
   */
  public record Storage(
      long distinct, List<Value> largest, @Nullable Fill fills, double busiestWriteShare) {}

  /** A key value, and its size and share of the data. */
  public record Value(JsonArray value, long bytes, double share) {}

  /** When a value reaches 20 GB. With {@code months} zero, it has already. */
  public record Fill(JsonArray value, double months, String earliest, String latest) {}

  /** A physical partition: its bounds, its size, the RU/s asked of it, and those that it has. */
  public record Partition(String min, String max, long bytes, double ru, double budget) {}

  /**
   * What the workload does under the key.
   *
   * @param throughput the RU/s that were stated, or else assumed
   * @param hottestRu the RU/s asked of the physical partition that is nearest its budget
   * @param fanOutShare the share of operations whose filter does not narrow the key
   * @param busiestValue null unless some key value stands out
   * @param busiestShare that value's share of the RU
   * @param leastThroughput null if no throughput serves the workload
   * @param loadFirst whether that throughput serves only if it is set once the data is loaded
   * @param monthlyCost of the least throughput
   */
  public record Usage(
      int throughput,
      double ruPerSecond,
      double hottestRu,
      double throttledShare,
      double fanOutShare,
      @Nullable JsonArray busiestValue,
      double busiestShare,
      @Nullable Integer leastThroughput,
      boolean loadFirst,
      @Nullable Double monthlyCost,
      List<OperationUsage> operations) {}

  /**
   * One operation under the key, on average.
   *
   * @param becomesQuery whether it would be a point operation if the caller knew the whole key
   */
  public record OperationUsage(
      String name,
      double perSecond,
      Route route,
      boolean becomesQuery,
      double partitions,
      double ru,
      double throttledShare) {}

  /** How an operation finds its physical partitions. */
  public enum Route {
    /** One item, by its id and whole key. */
    POINT,
    /** A query whose filter gives whole keys. */
    KEY,
    /** A query whose filter gives the first levels of a hierarchy. */
    PREFIX,
    /** A query on every bucket of a value. */
    BUCKETS,
    /** A query on every physical partition. */
    FAN_OUT
  }
}
