package io.orrery.engine.items;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.ItemChange;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lets a follower of the log slow writers down before it falls far behind them. */
public interface WritePace {
  /**
   * Told of each synced transaction, on the committing thread.
   *
   * @param changes empty if another server made them
   * @return what its acknowledgement must wait for, or null
   */
  @Nullable CompletableFuture<Void> after(Container container, List<ItemChange> changes);
}
