package io.orrery.jobs.follow;

import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.store.Cursor;
import io.orrery.store.Draft;
import io.orrery.store.StoreReader;
import java.nio.ByteBuffer;

/**
 * The keys of one job's placements and tally. They lie among the destination's own, so they go when
 * it does.
 */
public record Ledger(int destination, int job) {
  /** No item has this creation number, so its key is free for the tally. */
  private static final long TALLY = 0;

  byte[] key(long sourceNumber) {
    ByteBuffer suffix = ByteBuffer.allocate(Integer.BYTES + Long.BYTES);
    return Table.PLACEMENTS.key(destination, suffix.putInt(job).putLong(sourceNumber).array());
  }

  static long numberIn(byte[] key) {
    return ByteBuffer.wrap(key).getLong(StoreKeys.PREFIX_BYTES + Integer.BYTES);
  }

  byte[] tallyKey() {
    return key(TALLY);
  }

  public Tally tally(StoreReader store) {
    return Tally.decode(store.get(tallyKey()));
  }

  Cursor placements(StoreReader store) {
    return store.scan(key(TALLY + 1), key(Long.MAX_VALUE));
  }

  public void erase(Draft draft) {
    draft.deleteSpan(tallyKey(), key(Long.MAX_VALUE));
  }
}
