package io.orrery.engine.items;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.PartitionAddress;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyRange;
import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import java.util.Optional;

/** A container's ranges and data as they were at one moment. */
public record ContainerView(Container container, Layout layout, Snapshot snapshot, long nowSeconds)
    implements AutoCloseable {

  /** The stored item at an address, expired or not. */
  public Optional<StoredItem> stored(ItemAddress address) {
    return Optional.ofNullable(snapshot.get(address.storeKey(container.serial())))
        .map(StoredItem::wrap);
  }

  public Optional<StoredItem> live(ItemAddress address) {
    return stored(address).filter(item -> !hasExpired(item));
  }

  public boolean hasExpired(StoredItem item) {
    return layout.state().definition().hasExpired(item, nowSeconds);
  }

  public RangeCounters counters(KeyRange range) {
    return RangeCounters.decode(
        snapshot.get(RangeCounters.storeKey(container.serial(), range.id())));
  }

  /** The entries within an interval of a table that is keyed by hash: items, or sizes. */
  public Cursor scanByHash(Table table, HashInterval interval) {
    int serial = container.serial();
    return snapshot.scan(
        table.key(serial, PartitionAddress.bound(interval.min())),
        table.key(serial, PartitionAddress.bound(interval.max())));
  }

  /** The addresses of the items created after a given one, oldest first. */
  public Cursor scanByCreation(long afterNumber) {
    int serial = container.serial();
    return snapshot.scan(Table.ORDER.key(serial, afterNumber + 1), Table.ORDER.end(serial));
  }

  /** The changes within an interval of a live range that come after a log sequence number. */
  public ChangeCursor changes(KeyRange range, HashInterval interval, long afterLsn) {
    return new ChangeCursor(this, range, interval, afterLsn);
  }

  @Override
  public void close() {
    snapshot.close();
  }
}
