package io.orrery.direct;

import io.netty.buffer.ByteBuf;
import java.util.UUID;

/** GUIDs in Microsoft's byte order, in which the first three groups are little-endian. */
final class Guids {
  private Guids() {}

  static UUID read(ByteBuf in) {
    long high =
        in.readUnsignedIntLE() << 32
            | (long) in.readUnsignedShortLE() << 16
            | in.readUnsignedShortLE();
    return new UUID(high, in.readLong());
  }

  static void write(ByteBuf out, UUID id) {
    long high = id.getMostSignificantBits();
    out.writeIntLE((int) (high >>> 32)).writeShortLE((int) (high >>> 16)).writeShortLE((int) high);
    out.writeLong(id.getLeastSignificantBits());
  }
}
