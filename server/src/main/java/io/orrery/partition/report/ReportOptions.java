package io.orrery.partition.report;

import io.orrery.model.Failure;
import io.orrery.partition.PartitionKey;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PartitionReport} should cover.
 *
 * @param seconds how far back to look
 * @param top how many keys to list for each level
 * @param range list only the keys on this physical partition
 * @param prefix list only the keys that begin so
 */
public record ReportOptions(int seconds, int top, @Nullable Integer range, PartitionKey prefix) {
  public static final int MAX_SECONDS = 900;
  public static final int MAX_TOP = 100;
  public static final ReportOptions DEFAULT = new ReportOptions(60, 5, null, PartitionKey.of());

  public ReportOptions {
    checkSeconds(seconds);
    if (top < 0 || top > MAX_TOP) {
      throw Failure.BAD_REQUEST.because("A report lists from 0 to %d keys a level.", MAX_TOP);
    }
  }

  public static void checkSeconds(int seconds) {
    if (seconds < 1 || seconds > MAX_SECONDS) {
      throw Failure.BAD_REQUEST.because("Use is kept for 1 to %d seconds.", MAX_SECONDS);
    }
  }

  public boolean narrowsKeys() {
    return range != null || prefix.size() > 0;
  }
}
