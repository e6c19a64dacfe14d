package io.orrery.engine.indexing;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What the index keeps to find an item by: its stored header, which tells expiry, and its address.
 */
public final class Locator {
  private Locator() {}

  public static byte[] of(ItemAddress address, StoredItem item) {
    ByteBuffer locator = ByteBuffer.allocate(StoredItem.JSON_OFFSET + address.bytes().length);
    return locator.put(item.bytes(), 0, StoredItem.JSON_OFFSET).put(address.bytes()).array();
  }

  public static ItemAddress address(byte[] locator) {
    return ItemAddress.wrap(Arrays.copyOfRange(locator, StoredItem.JSON_OFFSET, locator.length));
  }

  public static boolean hasExpired(byte[] locator, ContainerView view) {
    return view.hasExpired(StoredItem.wrap(locator));
  }
}
