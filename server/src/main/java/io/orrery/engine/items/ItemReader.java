package io.orrery.engine.items;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.RequestUnits;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import java.time.Clock;
import java.util.Optional;

/** Reads synced items: one at a time, or through a consistent view of a container. */
public final class ItemReader {
  private final Store store;
  private final Clock clock;

  public ItemReader(Store store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /**
   * A point read, admitted and charged.
   *
   * @param ifNoneMatch the etag of the version that the caller has, or an empty string
   */
  public StoredItem read(
      Container container, LogicalKey key, String id, String ifNoneMatch, Meter meter) {
    Target target = Target.of(container, key);
    meter.admit(target);
    byte[] value = store.get(ItemAddress.of(key, id).storeKey(container.serial()));
    StoredItem item = value == null ? null : StoredItem.wrap(value);
    if (item == null || container.definition().hasExpired(item, nowSeconds())) {
      meter.chargeRead(target, RequestUnits.FAILED_READ);
      throw ItemRules.notFound(id);
    }
    boolean unchanged = !ifNoneMatch.isEmpty() && item.stamp().matches(ifNoneMatch);
    meter.chargeRead(
        target, unchanged ? RequestUnits.NOT_MODIFIED : RequestUnits.read(item.size()));
    return item;
  }

  /** Where the item with a {@code _rid} lives. */
  public Optional<ItemAddress> addressOf(Container container, String rid) {
    return ResourceId.childNumber(rid).stream()
        .filter(number -> container.childRid(ResourceId.ChildKind.ITEM, number).equals(rid))
        .mapToObj(number -> Table.ORDER.key(container.serial(), number))
        .findAny()
        .map(store::get)
        .map(ItemAddress::wrap);
  }

  /** The id of the item under a key that has this {@code _rid}. */
  public String idOf(Container container, LogicalKey key, String rid) {
    return addressOf(container, rid)
        .filter(address -> address.key().equals(key))
        .map(ItemAddress::id)
        .orElseThrow(() -> ItemRules.notFound(rid));
  }

  /** The container as it is now. The caller closes the view. */
  public ContainerView view(Container container) {
    while (true) {
      Layout layout = container.layout();
      Snapshot snapshot = store.snapshot();
      // A range is written to only once it is published, so an unchanged map covers the snapshot.
      if (container.layout().ranges().nextId() == layout.ranges().nextId()
          && !container.isDeleted()) {
        return checked(new ContainerView(container, layout, snapshot, nowSeconds()));
      }
      snapshot.close();
      container.checkNotDeleted();
    }
  }

  private static ContainerView checked(ContainerView view) {
    try {
      view.container().ownership().checkCurrent(view.container(), view.layout(), view.snapshot());
      return view;
    } catch (RuntimeException e) {
      view.close();
      throw e;
    }
  }

  private long nowSeconds() {
    return clock.millis() / 1000;
  }
}
