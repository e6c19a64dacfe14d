package io.orrery.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.MurmurHash3;

/** The three ways of hashing a key. SDKs route requests themselves, so these match bit for bit. */
public enum HashScheme {
  /** A 32-bit hash followed by the key itself, both in an order-preserving encoding. */
  V1(32) {
    @Override
    KeyHash hashLevels(List<JsonValue> levels) {
      List<JsonValue> cut = levels.stream().map(HashScheme::truncated).toList();
      byte[] input = encode(cut, 0x00);
      long hash = Integer.toUnsignedLong(MurmurHash3.hash32x86(input, 0, input.length, 0));
      var out = new ByteArrayOutputStream();
      OrderedEncoding.writeNumber((double) hash, out);
      cut.forEach(level -> OrderedEncoding.write(level, out));
      return KeyHash.wrap(out.toByteArray());
    }

    @Override
    KeyHash pointAt(BigInteger position) {
      var out = new ByteArrayOutputStream();
      OrderedEncoding.writeNumber(position.doubleValue(), out);
      return KeyHash.wrap(out.toByteArray());
    }

    @Override
    public Optional<KeyHash> between(KeyHash low, KeyHash high) {
      KeyHash middle = pointAt(position(low).add(position(high)).shiftRight(1));
      boolean inside = low.isBefore(middle) && middle.isBefore(high);
      return inside ? Optional.of(middle) : Optional.empty();
    }

    @Override
    BigInteger positionWithin(byte[] hash) {
      double number = OrderedEncoding.readNumber(hash);
      return BigInteger.valueOf((long) number).max(BigInteger.ZERO).min(lastPosition());
    }
  },

  /** A 126-bit hash of the key. */
  V2(126) {
    @Override
    KeyHash hashLevels(List<JsonValue> levels) {
      return KeyHash.wrap(putHash(ByteBuffer.allocate(LEVEL_BYTES), levels).array());
    }
  },

  /** Each level's own V2 hash in turn, so that a prefix of the key is an interval of the space. */
  HIERARCHICAL(126) {
    @Override
    KeyHash hashLevels(List<JsonValue> levels) {
      ByteBuffer hashes = ByteBuffer.allocate(LEVEL_BYTES * levels.size());
      levels.forEach(level -> putHash(hashes, List.of(level)));
      return KeyHash.wrap(hashes.array());
    }
  };

  /** The length of a V2 hash, and so of each level of a hierarchical one. */
  public static final int LEVEL_BYTES = 16;

  private static final int V1_STRING_CHARS = 100;

  private final int bits;

  HashScheme(int bits) {
    this.bits = bits;
  }

  public KeyHash hash(PartitionKey key) {
    return key.size() == 0 ? KeyHash.MIN : hashLevels(key.levels());
  }

  abstract KeyHash hashLevels(List<JsonValue> levels);

  /** Where range {@code index} begins when the space is cut into {@code count} equal ranges. */
  public KeyHash boundary(int index, int count) {
    if (index == 0 || index == count) {
      return index == 0 ? KeyHash.MIN : KeyHash.MAX;
    }
    BigInteger width = lastPosition().divide(BigInteger.valueOf(count));
    return pointAt(width.multiply(BigInteger.valueOf(index)));
  }

  /**
   * A point about halfway between two others and strictly between them, if there is room. It has as
   * few levels as will do, so it falls inside a prefix only if both points do.
   */
  public Optional<KeyHash> between(KeyHash low, KeyHash high) {
    KeyHash end = high.isBefore(KeyHash.MAX) ? high : pointAt(lastPosition());
    for (int level = 1; level <= Limits.KEY_LEVELS; level++) {
      int length = level * LEVEL_BYTES;
      BigInteger from = leading(low.bytes(), length);
      BigInteger to = leading(end.bytes(), length);
      if (to.subtract(from).compareTo(BigInteger.ONE) > 0) {
        return Optional.of(padded(from.add(to).shiftRight(1), length));
      }
    }
    return Optional.empty();
  }

  /** A point that a user wrote short, at the length that SDKs expect of a range's bound. */
  public KeyHash asBound(KeyHash point) {
    int levels = (point.bytes().length + LEVEL_BYTES - 1) / LEVEL_BYTES;
    return this == V1 ? point : KeyHash.wrap(Arrays.copyOf(point.bytes(), levels * LEVEL_BYTES));
  }

  /** How far along the hash space a point lies, from 0 to 1. */
  public double fraction(KeyHash hash) {
    return position(hash).doubleValue() / lastPosition().doubleValue();
  }

  BigInteger position(KeyHash hash) {
    if (hash.equals(KeyHash.MIN)) {
      return BigInteger.ZERO;
    }
    return hash.isBefore(KeyHash.MAX) ? positionWithin(hash.bytes()) : lastPosition();
  }

  BigInteger lastPosition() {
    return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
  }

  BigInteger positionWithin(byte[] hash) {
    return leading(hash, LEVEL_BYTES).min(lastPosition());
  }

  KeyHash pointAt(BigInteger position) {
    return padded(position, LEVEL_BYTES);
  }

  private static BigInteger leading(byte[] hash, int length) {
    return new BigInteger(1, Arrays.copyOf(hash, length));
  }

  private static KeyHash padded(BigInteger number, int length) {
    return KeyHash.parse(String.format("%0" + 2 * length + "X", number));
  }

  private static ByteBuffer putHash(ByteBuffer out, List<JsonValue> levels) {
    long[] words = MurmurHash3.hash128x64(encode(levels, 0xFF));
    return out.putLong(words[1] & (-1L >>> 2)).putLong(words[0]);
  }

  private static JsonValue truncated(JsonValue level) {
    return level instanceof JsonString text && text.value().length() > V1_STRING_CHARS
        ? new JsonString(text.value().substring(0, V1_STRING_CHARS))
        : level;
  }

  /** The bytes that are hashed: for each level a type marker, then its value. */
  private static byte[] encode(List<JsonValue> levels, int stringTerminator) {
    var out = new ByteArrayOutputStream();
    for (JsonValue level : levels) {
      out.write(OrderedEncoding.marker(level));
      if (level instanceof JsonString text) {
        out.writeBytes(text.value().getBytes(UTF_8));
        out.write(stringTerminator);
      } else if (level instanceof JsonNumber number) {
        ByteBuffer value = ByteBuffer.allocate(Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        out.writeBytes(value.putDouble(number.value()).array());
      }
    }
    return out.toByteArray();
  }
}
