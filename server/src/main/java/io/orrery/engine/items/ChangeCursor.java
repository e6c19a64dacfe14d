package io.orrery.engine.items;

import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyRange;
import io.orrery.store.Cursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A range's history: its own log and each ancestor's, filtered by hash and merged by log sequence
 * number. Merged ancestors may have used the same number, so a reader that saves its place must do
 * so between numbers, never within one.
 */
public final class ChangeCursor implements AutoCloseable {
  private static final Comparator<Head> LOG_ORDER =
      Comparator.comparingLong((Head head) -> head.entry.position().lsn())
          .thenComparingInt(head -> head.entry.position().range());

  private final HashInterval interval;
  private final List<Cursor> logs = new ArrayList<>();
  private final PriorityQueue<Head> heads = new PriorityQueue<>(LOG_ORDER);

  private record Head(LogEntry entry, Cursor log) {}

  ChangeCursor(ContainerView view, KeyRange range, HashInterval interval, long afterLsn) {
    this.interval = range.interval().intersection(interval).orElse(HashInterval.NONE);
    try {
      view.logsOf(range, this.interval, afterLsn).forEach(id -> open(view, id, afterLsn));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void open(ContainerView view, int rangeId, long afterLsn) {
    int serial = view.container().serial();
    byte[] from = new LogPosition(rangeId, afterLsn + 1, 0).keyIn(Table.LOG, serial);
    byte[] to = new LogPosition(rangeId + 1, 0, 0).keyIn(Table.LOG, serial);
    Cursor log = view.snapshot().scan(from, to);
    logs.add(log);
    advance(log);
  }

  /** The next change, or null at the end. */
  public @Nullable LogEntry next() {
    Head head = heads.poll();
    if (head == null) {
      return null;
    }
    advance(head.log);
    return head.entry;
  }

  private void advance(Cursor log) {
    while (log.next()) {
      LogEntry entry = LogEntry.decode(log.key(), log.value());
      if (interval.contains(entry.address().hash())) {
        heads.add(new Head(entry, log));
        return;
      }
    }
  }

  @Override
  public void close() {
    logs.forEach(Cursor::close);
  }
}
