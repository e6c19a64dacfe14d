package io.orrery.engine.items;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.LogTrim;
import io.orrery.engine.format.PartitionAddress;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyRange;
import io.orrery.partition.LogicalKey;
import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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

  /** The stored items of one logical partition, expired or not, in the order of their ids. */
  public Cursor scanPartition(LogicalKey key) {
    byte[] address = PartitionAddress.encode(key);
    int serial = container.serial();
    return snapshot.scan(
        Table.ITEMS.key(serial, address), Table.ITEMS.key(serial, ItemAddress.afterAll(address)));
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

  /** Whether retention has left all of {@link #changes} as it was made, and every version in it. */
  public boolean retains(KeyRange range, HashInterval interval, long afterLsn) {
    return logsOf(range, interval, afterLsn).stream()
        .map(id -> LogTrim.decode(snapshot.get(LogTrim.storeKey(container.serial(), id))))
        .allMatch(trim -> trim.droppedLsn() <= afterLsn);
  }

  /** The ranges whose logs can hold such changes: a live range and some of its ancestors. */
  List<Integer> logsOf(KeyRange range, HashInterval interval, long afterLsn) {
    List<Integer> ids = new ArrayList<>();
    if (afterLsn < range.inheritedLsn()) {
      range.parents().stream()
          .filter(id -> layout.ranges().boundsOf(id).orElseThrow().overlaps(interval))
          .forEach(ids::add);
    }
    ids.add(range.id());
    return ids;
  }

  /** The live item that a change wrote, unless a later change has superseded it. */
  public Optional<StoredItem> newest(LogEntry entry) {
    return entry.kind().removesItem()
        ? Optional.empty()
        : live(entry.address()).filter(item -> item.position().equals(entry.position()));
  }

  /** The version that a change wrote or, if it removed the item, the version that it removed. */
  public Optional<StoredItem> version(LogEntry entry) {
    LogPosition position =
        entry.kind().removesItem() ? Objects.requireNonNull(entry.previous()) : entry.position();
    return Optional.ofNullable(snapshot.get(position.keyIn(Table.VERSIONS, container.serial())))
        .map(StoredItem::wrap)
        .or(() -> stored(entry.address()).filter(item -> item.position().equals(position)));
  }

  @Override
  public void close() {
    snapshot.close();
  }
}
