package io.orrery.engine.format;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An amount of data: the real bytes of items' JSON, before any storage scale, and their number. */
public record Size(long bytes, long items) {
  public static final Size ZERO = new Size(0, 0);

  static final int BYTES = 16;

  /** An empty logical partition has no stored size. */
  public static Size decode(byte @Nullable [] value) {
    return value == null ? ZERO : read(ByteBuffer.wrap(value));
  }

  static Size read(ByteBuffer in) {
    return new Size(in.getLong(), in.getLong());
  }

  public byte[] encode() {
    return write(ByteBuffer.allocate(BYTES)).array();
  }

  ByteBuffer write(ByteBuffer out) {
    return out.putLong(bytes).putLong(items);
  }

  public Size plus(Size other) {
    return new Size(bytes + other.bytes, items + other.items);
  }

  public Size minus(Size other) {
    return new Size(bytes - other.bytes, items - other.items);
  }
}
