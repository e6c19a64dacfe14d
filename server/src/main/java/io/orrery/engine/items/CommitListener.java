package io.orrery.engine.items;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;

/**
 * Told after each synced transaction, on the committing thread: it must be quick, and not block.
 */
public interface CommitListener {
  void committed(Container container, Partition partition);
}
