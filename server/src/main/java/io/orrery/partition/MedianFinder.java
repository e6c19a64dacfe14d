package io.orrery.partition;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds where to split a range: between the two logical partitions that come nearest to halving its
 * bytes. Offer it the logical partitions in hash order; it needs no memory for them.
 */
public final class MedianFinder {
  private final HashScheme scheme;
  private final long totalBytes;
  private long bytesSeen;
  private long bestImbalance = Long.MAX_VALUE;
  private @Nullable KeyHash previous;
  private @Nullable HashInterval bestGap;

  public MedianFinder(HashScheme scheme, long totalBytes) {
    this.scheme = scheme;
    this.totalBytes = totalBytes;
  }

  /** Takes the next logical partition, and says whether later ones could still matter. */
  public boolean offer(KeyHash hash, long bytes) {
    if (previous != null && !previous.equals(hash)) {
      long imbalance = Math.abs(totalBytes - 2 * bytesSeen);
      if (imbalance >= bestImbalance) {
        return false;
      }
      bestImbalance = imbalance;
      bestGap = new HashInterval(previous, hash);
    }
    previous = hash;
    bytesSeen += bytes;
    return true;
  }

  /** The cut, or none if the range holds fewer than two hashes. */
  public Optional<KeyHash> median() {
    return Optional.ofNullable(bestGap)
        .map(gap -> scheme.between(gap.min(), gap.max()).orElse(gap.max()));
  }
}
