package io.orrery.diagnose.survey;

import io.orrery.partition.Throughput;
import org.jspecify.annotations.Nullable;

/**
 * What the user says that the logs do not. A null component was not stated.
 *
 * @param throughput RU/s; for autoscale, the maximum
 * @param throttledShare the share of requests that got 429, for want of the log of requests
 * @param container diagnose only this one, written {@code DB/CONTAINER} or by its own name
 * @param account read only this account's rows
 * @param region diagnose this region, and not the busiest
 */
public record Facts(
    @Nullable Integer throughput,
    Throughput.Mode mode,
    @Nullable Integer partitions,
    @Nullable Long storedBytes,
    @Nullable Double throttledShare,
    @Nullable String container,
    @Nullable String account,
    @Nullable String region) {
  public static final Facts NONE =
      new Facts(null, Throughput.Mode.MANUAL, null, null, null, null, null, null);

  boolean describeOneContainer() {
    return throughput != null
        || partitions != null
        || storedBytes != null
        || throttledShare != null;
  }
}
