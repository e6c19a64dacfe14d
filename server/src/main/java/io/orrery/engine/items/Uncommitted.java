package io.orrery.engine.items;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import java.util.Map;
import java.util.Optional;

/**
 * What a transaction has written so far, for its own queries to see.
 *
 * @param items each item's newest version; empty if it was removed
 */
public record Uncommitted(Map<ItemAddress, Optional<StoredItem>> items) {
  public static final Uncommitted NONE = new Uncommitted(Map.of());

  /** A view in which these items stand in for the stored ones. Close only the original. */
  public ContainerView over(ContainerView view) {
    if (items.isEmpty()) {
      return view;
    }
    var overlay = new OverlaySnapshot(view.snapshot());
    int serial = view.container().serial();
    items.forEach(
        (address, item) -> overlay.set(address.storeKey(serial), item.map(StoredItem::bytes)));
    return new ContainerView(view.container(), view.layout(), overlay, view.nowSeconds());
  }
}
