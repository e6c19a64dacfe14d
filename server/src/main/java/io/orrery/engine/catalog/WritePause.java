package io.orrery.engine.catalog;

import io.orrery.store.Draft;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.concurrent.locks.Lock;

/**
 * Keeps writers out of some partitions until it is closed, while its draft retires them. Writers
 * wait, so keep it brief.
 */
public final class WritePause implements AutoCloseable {
  private final Deque<Lock> held = new ArrayDeque<>();
  private final Draft draft;

  public WritePause(Draft draft) {
    this.draft = draft;
  }

  /** Pauses partitions, which must be given in hash order, and moves their leases here. */
  public void hold(Container container, Collection<Partition> partitions) {
    partitions.forEach(partition -> container.ownership().fence(draft, container, partition));
    retire(container, partitions);
  }

  /** Pauses a whole container, and any change to its state. */
  void holdAll(Container container) {
    take(container.stateLock());
    container.checkNotDeleted();
    retire(container, container.layout().partitions());
  }

  private void retire(Container container, Collection<Partition> partitions) {
    for (Partition partition : partitions) {
      take(partition.sequencer());
      container.ownership().release(draft, container, partition);
    }
  }

  private void take(Lock lock) {
    lock.lock();
    held.push(lock);
  }

  @Override
  public void close() {
    while (!held.isEmpty()) {
      held.pop().unlock();
    }
  }
}
