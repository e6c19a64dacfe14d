package io.orrery.engine.statistics;

import io.orrery.model.Limits;
import io.orrery.model.Words;
import io.orrery.partition.report.Finding;
import io.orrery.partition.report.Finding.Kind;
import io.orrery.partition.report.PartitionReport.LargeKey;
import io.orrery.partition.report.RangeFigures;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which keys are at or near their limit, and when data lies unevenly. */
final class StorageFindings {
  private static final double NEARLY_FULL = 0.7;
  private static final int MAX_KEYS = 3;

  /** A partition is out of line when it holds this many times the mean of the others. */
  private static final double UNEVEN = 3;

  private static final long WORTH_TELLING_BYTES = 5 * Limits.GIGABYTE;

  private StorageFindings() {}

  static List<Finding> of(List<RangeFigures> ranges, List<LargeKey> largest, int levels) {
    Stream<Finding> keys =
        largest.stream()
            .filter(key -> key.key().size() == levels)
            .filter(key -> key.bytes() >= NEARLY_FULL * Limits.LOGICAL_PARTITION_BYTES)
            .limit(MAX_KEYS)
            .map(StorageFindings::fullKey);
    return Stream.concat(keys, uneven(ranges, largest).stream()).toList();
  }

  private static Finding fullKey(LargeKey key) {
    long room = Limits.LOGICAL_PARTITION_BYTES - key.bytes();
    boolean full = room < key.bytes() / key.items();
    String message =
        Words.format(
            "The key %s holds %s of the 20 GB that one key may, %s. No split can divide a"
                + " key: copy the container to a partition key with more values or more levels.",
            key.key(),
            Words.bytes(key.bytes()),
            full
                ? "and has no room for another item of its usual size"
                : "beyond which its writes are refused");
    return new Finding(
        full ? Kind.KEY_FULL : Kind.KEY_NEARLY_FULL, key.ranges().get(0), key.key(), message);
  }

  private static Optional<Finding> uneven(List<RangeFigures> ranges, List<LargeKey> largest) {
    RangeFigures fullest = Collections.max(ranges, Comparator.comparingLong(RangeFigures::bytes));
    long total = ranges.stream().mapToLong(RangeFigures::bytes).sum();
    if (ranges.size() == 1
        || fullest.bytes() < WORTH_TELLING_BYTES
        || fullest.bytes() < UNEVEN * (total - fullest.bytes()) / (ranges.size() - 1)) {
      return Optional.empty();
    }
    long empty = ranges.stream().filter(range -> range.items() == 0).count();
    Optional<LargeKey> cause =
        largest.stream()
            .filter(key -> key.ranges().equals(List.of(fullest.id())))
            .filter(key -> 2 * key.bytes() > fullest.bytes())
            .max(Comparator.comparingInt(key -> key.key().size()));
    String message =
        Words.format(
            "Physical partition %d holds %.0f%% of the data, though there are %d%s.%s",
            fullest.id(),
            100.0 * fullest.bytes() / total,
            ranges.size(),
            cause.map(StorageFindings::because).orElse(""),
            empty == 0 ? "" : " Empty partitions: " + empty + ". A merge would remove them.");
    return Optional.of(
        new Finding(
            Kind.UNEVEN_STORAGE, fullest.id(), cause.map(LargeKey::key).orElse(null), message));
  }

  private static String because(LargeKey key) {
    return Words.format(", because %s alone has %s", key.key(), Words.bytes(key.bytes()));
  }
}
