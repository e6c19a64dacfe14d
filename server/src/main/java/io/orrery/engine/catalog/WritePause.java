package io.orrery.engine.catalog;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.concurrent.locks.Lock;

/** Keeps writers out of some partitions until it is closed. Writers wait, so keep it brief. */
public final class WritePause implements AutoCloseable {
  private final Deque<Lock> held = new ArrayDeque<>();

  /** Pauses partitions, which must be given in hash order. */
  public void hold(Collection<Partition> partitions) {
    partitions.forEach(partition -> take(partition.sequencer()));
  }

  /** Pauses a whole container, and any change to its state. */
  void holdAll(Container container) {
    take(container.stateLock());
    container.checkNotDeleted();
    hold(container.layout().partitions());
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
