package io.orrery.engine.statistics;

import io.orrery.engine.items.ContainerView;
import io.orrery.partition.HashInterval;
import io.orrery.partition.report.ReportOptions;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the last scan of a whole container's key sizes. One that is out of date is used again
 * for a time in proportion to its cost, so that polling cannot keep a server busy with scans.
 */
final class SizeSurvey {
  /** A second of staleness is allowed for each of these. With fewer keys, sizes are current. */
  private static final long KEYS_PER_SECOND = 20_000;

  private @Nullable KeySizes sizes;
  private long version;
  private long second;

  record Result(KeySizes sizes, long ageSeconds) {}

  synchronized Result of(ContainerView view) {
    long current = version(view);
    long age = view.nowSeconds() - second;
    if (sizes != null && current == version) {
      return new Result(sizes, 0);
    }
    if (sizes != null && age >= 0 && age < sizes.count() / KEYS_PER_SECOND) {
      return new Result(sizes, age + 1);
    }
    sizes = KeySizes.measure(view, HashInterval.ALL, ReportOptions.MAX_TOP);
    version = current;
    second = view.nowSeconds();
    return new Result(sizes, 0);
  }

  /** Changes with every write, split and merge. */
  private static long version(ContainerView view) {
    var ranges = view.layout().ranges();
    long changes = ranges.ranges().stream().mapToLong(range -> view.counters(range).lsn()).sum();
    return ((long) ranges.nextId() << 48) + changes;
  }
}
