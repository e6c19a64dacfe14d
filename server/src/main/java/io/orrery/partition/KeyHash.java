package io.orrery.partition;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.orrery.model.Failure;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A point in the hash space, which the protocol calls an effective partition key. Points compare as
 * unsigned bytes, which is how SDKs compare their hexadecimal form.
 */
public final class KeyHash implements Comparable<KeyHash> {
  public static final KeyHash MIN = new KeyHash(new byte[0]);
  public static final KeyHash MAX = new KeyHash(new byte[] {(byte) 0xFF});

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final byte[] bytes;

  private KeyHash(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Takes the array over without copying it. */
  public static KeyHash wrap(byte[] bytes) {
    return new KeyHash(bytes);
  }

  @JsonCreator
  public static KeyHash parse(String hex) {
    try {
      return new KeyHash(HEX.parseHex(hex));
    } catch (IllegalArgumentException e) {
      throw Failure.BAD_REQUEST.because(
          "'%s' is not a key hash: expected pairs of hexadecimal digits.", hex);
    }
  }

  /** The hash itself, not a copy; do not change it. */
  public byte[] bytes() {
    return bytes;
  }

  /** This hash with one more byte. */
  KeyHash followedBy(int suffix) {
    byte[] longer = Arrays.copyOf(bytes, bytes.length + 1);
    longer[bytes.length] = (byte) suffix;
    return new KeyHash(longer);
  }

  public boolean isBefore(KeyHash other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(KeyHash other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof KeyHash hash && Arrays.equals(bytes, hash.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @JsonValue
  @Override
  public String toString() {
    return HEX.formatHex(bytes);
  }
}
