package io.orrery.cluster;

import com.google.common.primitives.Longs;
import io.orrery.engine.catalog.Container;
import io.orrery.store.Batch;
import io.orrery.store.Store;
import io.orrery.store.StoreConflict;
import java.nio.ByteBuffer;

/** Gives one container's creation numbers from blocks that this node has reserved in the store. */
final class NumberBlocks {
  private static final int BLOCK = 1 << 16;

  private final Store store;
  private long last;
  private long reservedUpTo;

  NumberBlocks(Store store) {
    this.store = store;
  }

  synchronized long next(Container container) {
    while (last == reservedUpTo) {
      reserve(container);
    }
    return ++last;
  }

  /** A partition's new holder must number its items after all that earlier holders made. */
  synchronized void skipToNewBlock() {
    last = reservedUpTo;
  }

  private void reserve(Container container) {
    byte[] key = ClusterKeys.numbers(container);
    byte[] stored = store.get(key);
    // A container that came from a single server has items that no reservation covers.
    long from =
        container.layout().partitions().stream()
            .mapToLong(partition -> partition.counters().highestNumber())
            .reduce(stored == null ? 0 : ByteBuffer.wrap(stored).getLong(), Math::max);
    byte[] upTo = Longs.toByteArray(from + BLOCK);
    try {
      store.write(new Batch().expect(key, stored).put(key, upTo));
    } catch (StoreConflict anotherNodeReserved) {
      return;
    }
    last = from;
    reservedUpTo = from + BLOCK;
  }
}
