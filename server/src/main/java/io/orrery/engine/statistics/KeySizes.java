package io.orrery.engine.statistics;

import io.orrery.engine.format.PartitionAddress;
import io.orrery.engine.format.Size;
import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.items.ContainerView;
import io.orrery.partition.HashInterval;
import io.orrery.partition.PartitionKey;
import io.orrery.store.Cursor;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The largest keys and prefixes in part of the hash space, exactly. The store keeps each logical
 * partition's size in hash order, where those of one prefix are neighbours, so one scan sums them.
 *
 * @param count the number of logical partitions there
 * @param levels for each length of prefix, the largest first
 */
public record KeySizes(long count, List<List<Entry>> levels) {

  /** A key or prefix and its real size. */
  public record Entry(PartitionKey key, Size size) {}

  /** Scans an interval, and keeps the {@code top} largest of each level. */
  public static KeySizes measure(ContainerView view, HashInterval interval, int top) {
    List<Level> levels =
        IntStream.rangeClosed(1, view.container().key().levels())
            .mapToObj(length -> new Level(length, top))
            .toList();
    long count = 0;
    try (Cursor sizes = view.scanByHash(StoreKeys.Table.SIZES, interval)) {
      for (; sizes.next(); count++) {
        ByteBuffer address = ByteBuffer.wrap(sizes.key()).position(StoreKeys.PREFIX_BYTES);
        PartitionKey key = PartitionAddress.read(address).value();
        Size size = Size.decode(sizes.value());
        for (Level level : levels) {
          level.add(key, size);
        }
      }
    }
    return new KeySizes(count, levels.stream().map(Level::largest).toList());
  }

  public List<Entry> wholeKeys() {
    return levels.get(levels.size() - 1);
  }

  private static final class Level {
    private static final Comparator<Entry> SMALLEST_FIRST =
        Comparator.comparingLong(entry -> entry.size().bytes());

    private final int length;
    private final int top;
    private final PriorityQueue<Entry> kept = new PriorityQueue<>(SMALLEST_FIRST);
    private @Nullable PartitionKey prefix;
    private Size sum = Size.ZERO;

    Level(int length, int top) {
      this.length = length;
      this.top = top;
    }

    void add(PartitionKey key, Size size) {
      if (prefix == null || !key.startsWith(prefix)) {
        endPrefix();
        prefix = length == key.size() ? key : key.prefix(length);
        sum = Size.ZERO;
      }
      sum = sum.plus(size);
    }

    private void endPrefix() {
      Entry smallest = kept.peek();
      boolean belongs =
          kept.size() < top || (smallest != null && smallest.size().bytes() < sum.bytes());
      if (prefix != null && belongs) {
        kept.add(new Entry(prefix, sum));
        if (kept.size() > top) {
          kept.remove();
        }
      }
    }

    List<Entry> largest() {
      endPrefix();
      return kept.stream().sorted(SMALLEST_FIRST.reversed()).toList();
    }
  }
}
