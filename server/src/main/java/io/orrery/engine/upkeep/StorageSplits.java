package io.orrery.engine.upkeep;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.items.CommitListener;
import io.orrery.model.Limits;
import io.orrery.partition.RangeMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.LoggerFactory;

/** Splits each physical partition that grows past 50 GB, in the background. */
public final class StorageSplits implements CommitListener {
  private final Splitter splitter;
  private final Executor background;
  private final Set<Container> queued = ConcurrentHashMap.newKeySet();

  public StorageSplits(Splitter splitter, Executor background) {
    this.splitter = splitter;
    this.background = background;
  }

  @Override
  public void committed(Container container, Partition partition) {
    if (isOverfull(container, partition)
        && container.ownership().leads()
        && queued.add(container)) {
      background.execute(() -> splitOverfull(container));
    }
  }

  /**
   * Looks at every partition, for a split that a restart cut short or that left a child too full.
   */
  public void check(Container container) {
    container.layout().partitions().forEach(partition -> committed(container, partition));
  }

  private static boolean isOverfull(Container container, Partition partition) {
    return container.layout().scaledBytes(partition) > Limits.PHYSICAL_PARTITION_BYTES
        && container.layout().ranges().size() < RangeMap.MAX_RANGES;
  }

  private void splitOverfull(Container container) {
    queued.remove(container);
    try {
      if (container.exclusively(() -> splitOne(container))) {
        check(container);
      }
    } catch (RuntimeException e) {
      if (!container.isDeleted()) {
        LoggerFactory.getLogger(StorageSplits.class).error("Cannot split {}", container, e);
      }
    }
  }

  private boolean splitOne(Container container) {
    for (Partition partition : container.layout().partitions()) {
      if (isOverfull(container, partition)
          && splitter.splitIfDivisible(container, partition.range())) {
        return true;
      }
    }
    return false;
  }
}
