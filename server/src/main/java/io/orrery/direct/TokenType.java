package io.orrery.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.CorruptedFrameException;

/** How a token's value is laid out. The order is the protocol's. */
enum TokenType {
  BYTE(1),
  U16(2),
  U32(4),
  I32(4),
  U64(8),
  I64(8),
  GUID(16),
  SMALL_STRING(-1),
  STRING(-2),
  LARGE_STRING(-4),
  SMALL_BYTES(-1),
  BYTES(-2),
  LARGE_BYTES(-4),
  FLOAT(4),
  DOUBLE(8);

  private static final TokenType[] ALL = values();
  private static final int MAX_STRING_BYTES = 0xFFFF;

  /** The bytes of a value or, if negative, of the length that comes before it. */
  private final int width;

  TokenType(int width) {
    this.width = width;
  }

  static TokenType read(ByteBuf in) {
    int code = in.readUnsignedByte();
    if (code >= ALL.length) {
      throw new CorruptedFrameException("unknown token type " + code);
    }
    return ALL[code];
  }

  /** The bytes of the next value, without any length. */
  ByteBuf readValue(ByteBuf in) {
    return in.readSlice(
        switch (width) {
          case -1 -> in.readUnsignedByte();
          case -2 -> in.readUnsignedShortLE();
          case -4 -> in.readIntLE();
          default -> width;
        });
  }

  /** Writes a whole token, whose value is given as HTTP would spell it. */
  void write(ByteBuf out, int id, String value) {
    switch (this) {
      case BYTE -> write(out, id, Boolean.parseBoolean(value) ? 1 : 0);
      case U32, I64 -> write(out, id, Long.parseLong(value));
      case DOUBLE -> start(out, id).writeDoubleLE(Double.parseDouble(value));
      case SMALL_STRING -> start(out, id).writeByte(ByteBufUtil.utf8Bytes(value));
      case STRING -> start(out, id).writeShortLE(stringLength(value));
      default -> throw new IllegalArgumentException("no response has a " + this);
    }
    if (width < 0) {
      out.writeCharSequence(value, UTF_8);
    }
  }

  void write(ByteBuf out, int id, long value) {
    switch (this) {
      case BYTE -> start(out, id).writeByte((int) value);
      case U32 -> start(out, id).writeIntLE((int) value);
      case I64 -> start(out, id).writeLongLE(value);
      default -> throw new IllegalArgumentException(this + " is no whole number");
    }
  }

  static boolean fitsString(String value) {
    return value.length() <= MAX_STRING_BYTES / 3
        || ByteBufUtil.utf8Bytes(value) <= MAX_STRING_BYTES;
  }

  private static int stringLength(String value) {
    if (!fitsString(value)) {
      throw new IllegalArgumentException("too long for a token");
    }
    return ByteBufUtil.utf8Bytes(value);
  }

  private ByteBuf start(ByteBuf out, int id) {
    return out.writeShortLE(id).writeByte(ordinal());
  }
}
