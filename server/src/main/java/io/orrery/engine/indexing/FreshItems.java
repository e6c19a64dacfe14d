package io.orrery.engine.indexing;

import io.orrery.engine.format.ItemChange;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.StoredItem;
import io.orrery.model.HeapShares;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The versions that a container's writers have stored since its index last took a turn, which saves
 * reading them back. Any may be missing: the log says what to index, and the store has it all.
 */
final class FreshItems {
  /** Of all containers, as the heap is the whole process's. */
  private static final AtomicLong HELD_BYTES = new AtomicLong();

  private Map<LogPosition, StoredItem> items = new HashMap<>();
  private long bytes;
  private boolean closed;

  synchronized void offer(List<ItemChange> changes) {
    for (ItemChange change : changes) {
      StoredItem item = change.after();
      if (item != null && !closed && HELD_BYTES.get() < HeapShares.UNINDEXED_BYTES) {
        items.put(item.position(), item);
        bytes += item.size();
        HELD_BYTES.addAndGet(item.size());
      }
    }
  }

  synchronized Map<LogPosition, StoredItem> takeAll() {
    Map<LogPosition, StoredItem> taken = items;
    items = new HashMap<>();
    HELD_BYTES.addAndGet(-bytes);
    bytes = 0;
    return taken;
  }

  synchronized void close() {
    closed = true;
    takeAll();
  }
}
