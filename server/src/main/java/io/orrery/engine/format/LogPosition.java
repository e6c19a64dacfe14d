package io.orrery.engine.format;

import java.nio.ByteBuffer;

/**
 * A place in the change log.
 *
 * @param range the physical partition that made the change, which may since have been retired
 * @param lsn the log sequence number, which all changes of one transaction share
 * @param ordinal the change's place within its transaction
 */
public record LogPosition(int range, long lsn, int ordinal) {
  public static final int BYTES = 16;

  public static LogPosition read(ByteBuffer in) {
    return new LogPosition(in.getInt(), in.getLong(), in.getInt());
  }

  public ByteBuffer write(ByteBuffer out) {
    return out.putInt(range).putLong(lsn).putInt(ordinal);
  }

  public byte[] keyIn(StoreKeys.Table table, int container) {
    return table.key(container, write(ByteBuffer.allocate(BYTES)).array());
  }
}
