package io.orrery.engine.format;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One change to one item. It points to the item and holds no copy of it.
 *
 * <pre>
 * kind (1), seconds (8), creation number (8), growth in bytes (4),
 * the previous version's position (16; absent for a create), the item's address
 * </pre>
 */
public record LogEntry(
    LogPosition position,
    Kind kind,
    long seconds,
    long number,
    int growth,
    @Nullable LogPosition previous,
    ItemAddress address) {

  private static final int FIXED_BYTES = 21;

  /** What happened. The order is part of the format. */
  public enum Kind {
    CREATE,
    REPLACE,
    DELETE,
    EXPIRE;

    private static final Kind[] ALL = values();

    public boolean removesItem() {
      return this == DELETE || this == EXPIRE;
    }

    public int itemsAdded() {
      return removesItem() ? -1 : this == CREATE ? 1 : 0;
    }
  }

  public static LogEntry decode(byte[] key, byte[] value) {
    var position = LogPosition.read(ByteBuffer.wrap(key).position(StoreKeys.PREFIX_BYTES));
    ByteBuffer in = ByteBuffer.wrap(value);
    Kind kind = Kind.ALL[in.get()];
    long seconds = in.getLong();
    long number = in.getLong();
    int growth = in.getInt();
    LogPosition previous = kind == Kind.CREATE ? null : LogPosition.read(in);
    byte[] address = new byte[in.remaining()];
    in.get(address);
    return new LogEntry(
        position, kind, seconds, number, growth, previous, ItemAddress.wrap(address));
  }

  public byte[] encode() {
    int length = FIXED_BYTES + (previous == null ? 0 : LogPosition.BYTES) + address.bytes().length;
    ByteBuffer out = ByteBuffer.allocate(length);
    out.put((byte) kind.ordinal()).putLong(seconds).putLong(number).putInt(growth);
    if (previous != null) {
      previous.write(out);
    }
    return out.put(address.bytes()).array();
  }

  /** How this change alters the size of the partitions that hold the item. */
  public Size effect() {
    return new Size(growth, kind.itemsAdded());
  }
}
