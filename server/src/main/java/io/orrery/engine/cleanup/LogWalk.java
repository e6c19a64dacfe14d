package io.orrery.engine.cleanup;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.store.Cursor;
import io.orrery.store.StoreReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Visits each entry in one range's own log once it has reached a certain age. The log is in order
 * of time, so a walk that has nothing to do costs next to nothing.
 */
final class LogWalk {
  private static final int STEP_ENTRIES = 2000;

  private final StoreReader store;
  private final int container;
  private final int range;
  private long visitedLsn;

  /** When the first entry that is still to be visited was made, or some time before that. */
  private long nextSeconds;

  LogWalk(StoreReader store, Container container, int range, long visitedLsn) {
    this.store = store;
    this.container = container.serial();
    this.range = range;
    this.visitedLsn = visitedLsn;
  }

  /**
   * Hands over the next few whole transactions made at or before a time, and says whether there
   * were any. If the visitor throws, it is given the same entries again next time.
   */
  boolean step(long untilSeconds, Consumer<List<LogEntry>> visitor) {
    if (untilSeconds < nextSeconds) {
      return false;
    }
    long newest = RangeCounters.decode(store.get(RangeCounters.storeKey(container, range))).lsn();
    if (newest <= visitedLsn) {
      return false;
    }
    List<LogEntry> due = due(untilSeconds, newest);
    if (due.isEmpty()) {
      return false;
    }
    visitor.accept(due);
    visitedLsn = due.get(due.size() - 1).position().lsn();
    return true;
  }

  private List<LogEntry> due(long untilSeconds, long newest) {
    List<LogEntry> due = new ArrayList<>();
    try (Cursor log = store.scan(keyAfter(visitedLsn), keyAfter(newest))) {
      long lsn = visitedLsn;
      while (log.next()) {
        LogEntry entry = LogEntry.decode(log.key(), log.value());
        boolean stepIsFull = due.size() >= STEP_ENTRIES && entry.position().lsn() != lsn;
        if (stepIsFull || entry.seconds() > untilSeconds) {
          nextSeconds = due.isEmpty() ? entry.seconds() : nextSeconds;
          return due;
        }
        lsn = entry.position().lsn();
        due.add(entry);
      }
    }
    if (due.isEmpty()) {
      visitedLsn = newest;
    }
    return due;
  }

  private byte[] keyAfter(long lsn) {
    return new LogPosition(range, lsn + 1, 0).keyIn(Table.LOG, container);
  }
}
