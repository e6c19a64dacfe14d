package io.orrery.ignite.store;

import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import java.util.List;
import org.apache.ignite.tx.Transaction;
import org.jspecify.annotations.Nullable;

/** A read-only transaction. */
final class IgniteSnapshot implements Snapshot {
  private static final byte[] ANY_KEY = {0};

  private final Rows rows;
  private final Transaction transaction;

  IgniteSnapshot(Rows rows) {
    this.rows = rows;
    // Left alone, such a transaction reads a second or so into the past. A read outside it brings
    // the client's clock up to the cluster's, and a read inside it then fixes the moment.
    rows.get(null, ANY_KEY);
    this.transaction = rows.beginReading();
    try {
      rows.get(transaction, ANY_KEY);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return IgniteStore.reading(() -> rows.get(transaction, key));
  }

  List<Rows.Row> span(byte[] from, byte[] to, int limit) {
    return IgniteStore.reading(() -> rows.span(transaction, from, to, limit));
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    return new PagedCursor(this, from, to, () -> {});
  }

  @Override
  public void close() {
    Rows.abandon(transaction);
  }
}
