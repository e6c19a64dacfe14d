package io.orrery.engine.cleanup;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.LogTrim;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.store.Draft;
import io.orrery.store.GroupCommitter;
import io.orrery.store.StoreReader;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps one container's history bounded. Once a change is older than the retention, the version
 * that it superseded is dropped, and so is the change itself if it was a delete. What remains is
 * one log entry for each live item.
 */
final class Retention {
  private final Container container;
  private final StoreReader store;
  private final GroupCommitter committer;

  /** By range id, so ancestors come first: an entry is visited before its successor drops it. */
  private final List<LogWalk> walks = new ArrayList<>();

  Retention(Container container, StoreReader store, GroupCommitter committer) {
    this.container = container;
    this.store = store;
    this.committer = committer;
  }

  /** Does a bounded amount of work, and says whether there was any. */
  boolean step(long nowSeconds) {
    if (!container.ownership().leads()) {
      walks.clear();
      return false;
    }
    for (int range = walks.size(); range < container.layout().ranges().nextId(); range++) {
      walks.add(new LogWalk(store, container, range, trimOf(range).visitedLsn()));
    }
    long until = nowSeconds - container.definition().retention().seconds();
    for (LogWalk walk : walks) {
      if (walk.step(until, this::trim)) {
        return true;
      }
    }
    return false;
  }

  private LogTrim trimOf(int range) {
    return LogTrim.decode(store.get(LogTrim.storeKey(container.serial(), range)));
  }

  private void trim(List<LogEntry> entries) {
    int serial = container.serial();
    LogPosition last = entries.get(entries.size() - 1).position();
    long droppedLsn = trimOf(last.range()).droppedLsn();
    Draft draft = committer.draft();
    container.ownership().fenceAsLeader(draft);
    for (LogEntry entry : entries) {
      LogPosition previous = entry.previous();
      if (previous != null) {
        draft.delete(previous.keyIn(Table.LOG, serial));
        draft.delete(previous.keyIn(Table.VERSIONS, serial));
        droppedLsn = Math.max(droppedLsn, previous.lsn());
      }
      if (entry.kind().removesItem()) {
        draft.delete(entry.position().keyIn(Table.LOG, serial));
        droppedLsn = Math.max(droppedLsn, entry.position().lsn());
      }
    }
    draft.put(LogTrim.storeKey(serial, last.range()), new LogTrim(last.lsn(), droppedLsn).encode());
    // A split adds up the log as it goes, and a deleted container must get no more writes.
    container.exclusively(() -> draft.submit().join());
  }
}
