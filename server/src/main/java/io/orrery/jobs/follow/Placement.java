package io.orrery.jobs.follow;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Where a source item went. The key, in the destination's tables, is the job's number (4) and the
 * item's creation number in the source (8).
 *
 * <pre>
 * the source item's version (8), the destination item's version (8), its address
 * </pre>
 *
 * @param address with an empty id if an index had to leave the item out
 */
record Placement(long sourceVersion, long version, ItemAddress address) {
  private static final int FIXED_BYTES = 2 * Long.BYTES;

  static Placement decode(byte[] value) {
    ByteBuffer in = ByteBuffer.wrap(value);
    byte[] address = Arrays.copyOfRange(value, FIXED_BYTES, value.length);
    return new Placement(in.getLong(), in.getLong(), ItemAddress.wrap(address));
  }

  byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + address.bytes().length);
    return out.putLong(sourceVersion).putLong(version).put(address.bytes()).array();
  }

  boolean isOf(StoredItem sourceItem) {
    return sourceVersion == sourceItem.stamp().version();
  }
}
