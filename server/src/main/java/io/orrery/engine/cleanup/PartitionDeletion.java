package io.orrery.engine.cleanup;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemWriter;
import io.orrery.engine.items.Transaction;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.model.Limits;
import io.orrery.partition.LogicalKey;
import io.orrery.store.Cursor;
import java.util.ArrayList;
import java.util.List;

/** Deletes every item of a logical partition, in transactions of a bounded size. */
public final class PartitionDeletion {
  private static final int STEP_ITEMS = 100;

  private PartitionDeletion() {}

  /**
   * Deletes the items that a view has under a key, and returns when that is durable.
   *
   * <p>Azure hides the items at once, and deletes them on a tenth of the throughput. So only the
   * first transaction is admitted and paid for now, and the budget pays for the rest over time.
   *
   * @param spare a meter that is exempt from budgets
   */
  public static void run(
      ContainerView view, LogicalKey key, ItemWriter writer, Meter meter, Meter spare) {
    try (Cursor items = view.scanPartition(key)) {
      deleteNext(view, key, writer, meter, items);
      boolean more = true;
      while (more) {
        more = deleteNext(view, key, writer, spare, items);
      }
    }
    meter.defer(Target.of(view.container(), key), spare.total());
  }

  private static boolean deleteNext(
      ContainerView view, LogicalKey key, ItemWriter writer, Meter meter, Cursor items) {
    List<String> ids = nextIds(items);
    return writer
        .transactHere(view.container(), key, meter, transaction -> delete(ids, transaction))
        .join();
  }

  private static List<String> nextIds(Cursor items) {
    List<String> ids = new ArrayList<>();
    long bytes = 0;
    while (ids.size() < STEP_ITEMS && bytes < Limits.ITEM_BYTES && items.next()) {
      ids.add(ItemAddress.wrap(StoreKeys.suffixOf(items.key())).id());
      bytes += StoredItem.wrap(items.value()).size();
    }
    return ids;
  }

  private static boolean delete(List<String> ids, Transaction transaction) {
    for (String id : ids) {
      if (!transaction.purgeIfExpired(id) && transaction.find(id).isPresent()) {
        transaction.delete(id, null);
      }
    }
    return !ids.isEmpty();
  }
}
