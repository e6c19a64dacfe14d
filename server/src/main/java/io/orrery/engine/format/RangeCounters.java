package io.orrery.engine.format;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A physical partition's running totals, written in the same batch as each change to it.
 *
 * @param lsn the newest log sequence number
 * @param highestNumber the highest creation number that it or an ancestor has stored
 */
public record RangeCounters(long lsn, long highestNumber, Size size) {
  public static final RangeCounters ZERO = new RangeCounters(0, 0, Size.ZERO);

  public static byte[] storeKey(int container, int range) {
    return StoreKeys.Table.RANGES.key(container, range);
  }

  /** A range that has never been written to has no stored counters. */
  public static RangeCounters decode(byte @Nullable [] value) {
    if (value == null) {
      return ZERO;
    }
    ByteBuffer in = ByteBuffer.wrap(value);
    return new RangeCounters(in.getLong(), in.getLong(), Size.read(in));
  }

  public byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(2 * Long.BYTES + Size.BYTES);
    return size.write(out.putLong(lsn).putLong(highestNumber)).array();
  }

  /** The counters of the range that these two make when they are merged. */
  public RangeCounters join(RangeCounters other) {
    return new RangeCounters(
        Math.max(lsn, other.lsn),
        Math.max(highestNumber, other.highestNumber),
        size.plus(other.size));
  }

  public RangeCounters withSize(Size newSize) {
    return new RangeCounters(lsn, highestNumber, newSize);
  }
}
