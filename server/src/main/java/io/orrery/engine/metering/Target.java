package io.orrery.engine.metering;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.partition.Budget;
import io.orrery.partition.LogicalKey;
import org.jspecify.annotations.Nullable;

/**
 * Where work is done, and so who pays for it.
 *
 * @param key the logical partition, if the work stays within one
 */
public record Target(Container container, Partition partition, @Nullable LogicalKey key) {

  public static Target of(Container container, LogicalKey key) {
    return new Target(container, container.layout().at(key.hash()), key);
  }

  public static Target of(Container container, Partition partition) {
    return new Target(container, partition, null);
  }

  /** The RU/s of the budget that pays. */
  public double budgetRate() {
    return budget().rate();
  }

  Budget budget() {
    if (key != null) {
      return container.budgetAt(partition, key.hash());
    }
    return container.budgetOf(partition);
  }
}
