package io.orrery.diagnose.traffic;

import io.orrery.model.Limits;
import io.orrery.partition.PartitionKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A logical partition of known size.
 *
 * @param second when it had that size
 * @param bytesPerDay how fast it grows; null if it was measured only once
 */
public record LargeKey(PartitionKey key, long bytes, long second, @Nullable Double bytesPerDay) {
  private static final double NEAR_SHARE = 0.8;
  private static final double FULL_SHARE = 0.99;
  private static final double SOON_DAYS = 90;

  public double shareOfLimit() {
    return (double) bytes / Limits.LOGICAL_PARTITION_BYTES;
  }

  /** Sizes are sampled, so one just under the limit has as good as reached it. */
  public boolean isFull() {
    return shareOfLimit() >= FULL_SHARE;
  }

  /** The days until it reaches 20 GB, if it grows. */
  public Optional<Double> daysLeft() {
    return Optional.ofNullable(bytesPerDay)
        .filter(growth -> growth > 0)
        .map(growth -> Math.max(0, Limits.LOGICAL_PARTITION_BYTES - bytes) / growth);
  }

  public boolean isAtRisk() {
    return shareOfLimit() >= NEAR_SHARE || daysLeft().orElse(Double.MAX_VALUE) <= SOON_DAYS;
  }
}
