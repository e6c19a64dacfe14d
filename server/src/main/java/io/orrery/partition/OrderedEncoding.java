package io.orrery.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.io.ByteArrayOutputStream;

/** The protocol's order-preserving encoding of key values, of which version 1 hashes are made. */
final class OrderedEncoding {
  private static final int NUMBER_MARKER = 0x05;
  private static final int MAX_STRING_BYTES = 100;

  private OrderedEncoding() {}

  static int marker(JsonValue level) {
    return switch (level.type()) {
      case UNDEFINED -> 0x00;
      case NULL -> 0x01;
      case BOOLEAN -> level.isTrue() ? 0x03 : 0x02;
      case NUMBER -> NUMBER_MARKER;
      case STRING -> 0x08;
      case ARRAY, OBJECT -> throw new IllegalArgumentException("not a key value");
    };
  }

  static void write(JsonValue level, ByteArrayOutputStream out) {
    if (level instanceof JsonNumber number) {
      writeNumber(number.value(), out);
      return;
    }
    out.write(marker(level));
    if (level instanceof JsonString text) {
      byte[] utf8 = text.value().getBytes(UTF_8);
      for (int i = 0; i < Math.min(utf8.length, MAX_STRING_BYTES + 1); i++) {
        out.write(utf8[i] + 1);
      }
      if (utf8.length <= MAX_STRING_BYTES) {
        out.write(0);
      }
    }
  }

  /** The top byte whole, then seven bits a byte, whose low bit says whether more follow. */
  static void writeNumber(double number, ByteArrayOutputStream out) {
    long bits = Double.doubleToRawLongBits(number);
    long ordered = bits < 0 ? -bits : bits ^ Long.MIN_VALUE;
    out.write(NUMBER_MARKER);
    out.write((int) (ordered >>> 56));
    long rest = ordered << 8;
    do {
      int group = (int) (rest >>> 56) & 0xFE;
      rest <<= 7;
      out.write(rest == 0 ? group : group | 1);
    } while (rest != 0);
  }

  /** The number, never negative, with which a version 1 hash begins. */
  static double readNumber(byte[] hash) {
    long ordered = hash.length < 2 ? 0 : (hash[1] & 0xFFL) << 56;
    int shift = 48;
    for (int i = 2; i < hash.length && shift >= 0; i++) {
      ordered |= (hash[i] & 0xFEL) << shift;
      shift -= 7;
      if ((hash[i] & 1) == 0) {
        break;
      }
    }
    return ordered < 0 ? Double.longBitsToDouble(ordered ^ Long.MIN_VALUE) : 0;
  }
}
