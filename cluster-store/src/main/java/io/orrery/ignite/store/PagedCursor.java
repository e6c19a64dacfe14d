package io.orrery.ignite.store;

import io.orrery.store.Cursor;
import java.util.Arrays;
import java.util.List;

/** Reads a span in pages that start small, since most scans stop early, and grow. */
final class PagedCursor implements Cursor {
  private static final int FIRST_ROWS = 32;
  private static final int MAX_ROWS = 2048;
  private static final long PAGE_BYTES = 4 << 20;

  private final IgniteSnapshot snapshot;
  private final byte[] to;
  private final Runnable onClose;
  private byte[] from;
  private List<Rows.Row> page = List.of();
  private int position = -1;
  private int wanted = FIRST_ROWS;
  private boolean hasMore = true;

  PagedCursor(IgniteSnapshot snapshot, byte[] from, byte[] to, Runnable onClose) {
    this.snapshot = snapshot;
    this.from = from;
    this.to = to;
    this.onClose = onClose;
  }

  @Override
  public boolean next() {
    if (++position >= page.size() && hasMore) {
      fetch();
    }
    return position < page.size();
  }

  private void fetch() {
    page = snapshot.span(from, to, wanted);
    position = 0;
    hasMore = page.size() == wanted;
    if (hasMore) {
      byte[] last = page.get(wanted - 1).key();
      from = Arrays.copyOf(last, last.length + 1);
      long rowBytes = 1 + page.stream().mapToLong(row -> row.value().length).sum() / wanted;
      wanted = (int) Math.max(1, Math.min(PAGE_BYTES / rowBytes, Math.min(8 * wanted, MAX_ROWS)));
    }
  }

  @Override
  public byte[] key() {
    return page.get(position).key();
  }

  @Override
  public byte[] value() {
    return page.get(position).value();
  }

  @Override
  public void close() {
    onClose.run();
  }
}
