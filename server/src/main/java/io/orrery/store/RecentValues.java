package io.orrery.store;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The newest values of some keys that were lately written. It holds only small ones: those are the
 * sizes and counters that each write must read first, and that lie under many older versions.
 *
 * <p>One thread writes. A key leaves before the store changes it, so what is found is current.
 */
final class RecentValues {
  private static final int SLOTS = 1 << 14;
  private static final int MAX_KEY_BYTES = 160;
  private static final int MAX_VALUE_BYTES = 32;

  private volatile AtomicReferenceArray<Batch.@Nullable Change> slots =
      new AtomicReferenceArray<>(SLOTS);

  /** A key's value, or null if the store must be asked. */
  byte @Nullable [] find(byte[] key) {
    var wanted = new Batch.Change(key, null);
    Batch.Change known = slots.get(slotOf(wanted));
    return known != null && known.equals(wanted) ? known.value() : null;
  }

  /** Call this before a batch is written. */
  void forget(Batch batch) {
    for (Batch.Change change : batch.changes()) {
      int slot = slotOf(change);
      if (change.equals(slots.get(slot))) {
        slots.set(slot, null);
      }
    }
    if (!batch.deletedSpans().isEmpty()) {
      slots = new AtomicReferenceArray<>(SLOTS);
    }
  }

  /** Call this once a batch has been written. */
  void remember(Batch batch) {
    if (!batch.deletedSpans().isEmpty()) {
      return;
    }
    for (Batch.Change change : batch.changes()) {
      byte[] value = change.value();
      if (value != null
          && value.length <= MAX_VALUE_BYTES
          && change.key().length <= MAX_KEY_BYTES) {
        slots.set(slotOf(change), change);
      }
    }
  }

  private static int slotOf(Batch.Change change) {
    int hash = change.hashCode();
    return (hash ^ hash >>> 16) & (SLOTS - 1);
  }
}
