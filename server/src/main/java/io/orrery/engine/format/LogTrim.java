package io.orrery.engine.format;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How far retention has got in the log of one range, live or retired.
 *
 * @param visitedLsn every entry up to here has had what it superseded dropped
 * @param droppedLsn the newest change that is gone as a result, from this log or an ancestor's
 */
public record LogTrim(long visitedLsn, long droppedLsn) {

  public static byte[] storeKey(int container, int range) {
    return StoreKeys.Table.TRIMS.key(container, range);
  }

  public static LogTrim decode(byte @Nullable [] value) {
    if (value == null) {
      return new LogTrim(0, 0);
    }
    ByteBuffer in = ByteBuffer.wrap(value);
    return new LogTrim(in.getLong(), in.getLong());
  }

  public byte[] encode() {
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(visitedLsn).putLong(droppedLsn).array();
  }
}
