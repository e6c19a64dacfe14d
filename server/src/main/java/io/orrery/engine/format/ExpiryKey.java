package io.orrery.engine.format;

import java.nio.ByteBuffer;

/**
 * How an item with a time to live of its own is listed, so that the first to expire sorts first:
 * the second at which it expires (8), then its creation number (8).
 */
public final class ExpiryKey {
  private ExpiryKey() {}

  public static boolean isListed(StoredItem item) {
    return item.ownTtl() > 0;
  }

  public static byte[] of(int container, StoredItem item) {
    ByteBuffer suffix = ByteBuffer.allocate(2 * Long.BYTES);
    suffix.putLong(item.stamp().seconds() + item.ownTtl()).putLong(item.number());
    return StoreKeys.Table.EXPIRY.key(container, suffix.array());
  }

  /** Sorts after every item that expires before this second, and before every other. */
  public static byte[] bound(int container, long seconds) {
    return StoreKeys.Table.EXPIRY.key(container, seconds);
  }
}
