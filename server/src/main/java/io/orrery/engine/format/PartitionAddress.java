package io.orrery.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.partition.KeyHash;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * How a logical partition is written in keys, so that keys sort by hash.
 *
 * <pre>
 * hash    its bytes, with each 00 written as 00 FF; then 00 00
 * levels  a count, then for each a tag: 'u' undefined, 'n' null, 'f' false, 't' true,
 *         'd' and a double, or 's', a 2-byte length and UTF-8
 * </pre>
 *
 * The value is there because different keys can share a hash.
 */
public final class PartitionAddress {
  private static final byte ESCAPE = (byte) 0xFF;

  private PartitionAddress() {}

  public static byte[] encode(LogicalKey key) {
    List<JsonValue> levels = key.value().levels();
    int room = 2 * key.hash().bytes().length + 3;
    for (JsonValue level : levels) {
      room += level instanceof JsonString text ? 3 + 3 * text.value().length() : 1 + Double.BYTES;
    }
    ByteBuffer out = putHash(ByteBuffer.allocate(room), key.hash());
    out.putShort((short) 0).put((byte) levels.size());
    levels.forEach(level -> putLevel(out, level));
    return written(out);
  }

  /** Sorts after the address of every lower hash, and before that of every other. */
  public static byte[] bound(KeyHash hash) {
    return written(putHash(ByteBuffer.allocate(2 * hash.bytes().length), hash));
  }

  /** Reads a whole address, and leaves the buffer just after it. */
  public static LogicalKey read(ByteBuffer in) {
    KeyHash hash = readHash(in);
    List<JsonValue> levels = new ArrayList<>();
    for (int count = in.get(); count > 0; count--) {
      levels.add(readLevel(in));
    }
    return new LogicalKey(new PartitionKey(levels), hash);
  }

  /** Reads only the hash with which an address begins. */
  public static KeyHash readHash(ByteBuffer in) {
    ByteBuffer hash = ByteBuffer.allocate(in.remaining());
    while (true) {
      byte next = in.get();
      if (next == 0 && in.get() != ESCAPE) {
        return KeyHash.wrap(written(hash));
      }
      hash.put(next);
    }
  }

  private static ByteBuffer putHash(ByteBuffer out, KeyHash hash) {
    for (byte next : hash.bytes()) {
      out.put(next);
      if (next == 0) {
        out.put(ESCAPE);
      }
    }
    return out;
  }

  private static void putLevel(ByteBuffer out, JsonValue level) {
    if (level instanceof JsonString text) {
      byte[] utf8 = text.value().getBytes(UTF_8);
      out.put((byte) 's').putShort((short) utf8.length).put(utf8);
    } else if (level instanceof JsonNumber number) {
      out.put((byte) 'd').putDouble(number.value());
    } else if (level instanceof JsonBoolean) {
      out.put((byte) (level.isTrue() ? 't' : 'f'));
    } else {
      out.put((byte) (level.isDefined() ? 'n' : 'u'));
    }
  }

  private static JsonValue readLevel(ByteBuffer in) {
    byte tag = in.get();
    return switch (tag) {
      case 's' -> readString(in);
      case 'd' -> JsonNumber.of(in.getDouble());
      case 't', 'f' -> JsonBoolean.of(tag == 't');
      case 'n' -> JsonNull.NULL;
      case 'u' -> JsonUndefined.UNDEFINED;
      default -> throw new IllegalStateException("unknown key level tag " + tag);
    };
  }

  private static JsonString readString(ByteBuffer in) {
    byte[] utf8 = new byte[in.getShort()];
    in.get(utf8);
    return new JsonString(new String(utf8, UTF_8));
  }

  private static byte[] written(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.position()];
    buffer.get(0, bytes);
    return bytes;
  }
}
