package io.orrery.cluster;

import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.format.StoreKeys.AccountTable;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Draft;
import io.orrery.store.Store;
import java.nio.ByteBuffer;

/**
 * Removes deleted containers' data, a little at a time. A shared store deletes row by row, which
 * within a commit would hold up all of the leader's writes. It needs no lease, since no serial is
 * used twice.
 */
final class Discards {
  private static final int STEP_KEYS = 500;

  private final Store store;

  Discards(Store store) {
    this.store = store;
  }

  static void add(Draft draft, int serial) {
    draft.put(AccountTable.DISCARDS.key(serial), StoreKeys.containerStart(serial));
  }

  /** Does a bounded amount of work, and says whether there was any. */
  boolean removeSome() {
    try (Cursor discards = store.scan(AccountTable.DISCARDS.start(), AccountTable.DISCARDS.end())) {
      if (!discards.next()) {
        return false;
      }
      store.write(nextStep(discards.key(), discards.value()));
      return true;
    }
  }

  private Batch nextStep(byte[] discard, byte[] from) {
    int serial = ByteBuffer.wrap(discard).getInt(1);
    var step = new Batch();
    try (Cursor rows = store.scan(from, StoreKeys.containerEnd(serial))) {
      while (rows.next()) {
        if (step.changes().size() == STEP_KEYS) {
          return step.put(discard, rows.key());
        }
        step.delete(rows.key());
      }
    }
    return step.delete(discard);
  }
}
