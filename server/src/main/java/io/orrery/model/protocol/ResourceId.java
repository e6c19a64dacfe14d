package io.orrery.model.protocol;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Makes and reads {@code _rid} values. SDKs parse them, so their lengths and flag bits are fixed by
 * the protocol. Each holds the serial numbers of a resource and its owners.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here comes from allocate().
public final class ResourceId {
  private static final int DATABASE_BYTES = 4;
  private static final int CONTAINER_BYTES = 8;
  private static final int CHILD_BYTES = 16;
  private static final int KIND_SHIFT = 60;

  /** Makes a database's rid unlike any name that a person would choose. */
  private static final int DATABASE_MASK = 0xA9D3_5E00;

  /** What a container holds, with the protocol's code for each. */
  public enum ChildKind {
    ITEM(0),
    RANGE(5),
    FUNCTION(6),
    TRIGGER(7),
    PROCEDURE(8);

    private final long code;

    ChildKind(long code) {
      this.code = code;
    }
  }

  private ResourceId() {}

  public static String offer(int serial) {
    return encode(new byte[] {(byte) (serial >>> 16), (byte) (serial >>> 8), (byte) serial});
  }

  public static String database(int serial) {
    return encode(ByteBuffer.allocate(DATABASE_BYTES).putInt(serial ^ DATABASE_MASK).array());
  }

  /** The serial must be unique in the account: Java's session cache ignores the database's half. */
  public static String container(int databaseSerial, int serial) {
    return encode(owned(CONTAINER_BYTES, databaseSerial, serial | Integer.MIN_VALUE).array());
  }

  public static String child(int databaseSerial, int containerSerial, ChildKind kind, long number) {
    ByteBuffer bytes = owned(CHILD_BYTES, databaseSerial, containerSerial | Integer.MIN_VALUE);
    bytes.order(ByteOrder.LITTLE_ENDIAN).putLong(number | kind.code << KIND_SHIFT);
    return encode(bytes.array());
  }

  public static String user(int databaseSerial, int serial) {
    return encode(owned(CONTAINER_BYTES, databaseSerial, serial).array());
  }

  /** It has the form of a user's, with a bit that no user's serial reaches. */
  public static String encryptionKey(int databaseSerial, int serial) {
    return user(databaseSerial, serial | 1 << 30);
  }

  public static String permission(int databaseSerial, int userSerial, int serial) {
    return encode(owned(CHILD_BYTES, databaseSerial, userSerial).putLong(serial).array());
  }

  private static ByteBuffer owned(int length, int databaseSerial, int owner) {
    return ByteBuffer.allocate(length).putInt(databaseSerial ^ DATABASE_MASK).putInt(owner);
  }

  public static boolean isDatabase(String text) {
    return text.length() == 8 && text.endsWith("==") && decode(text, DATABASE_BYTES).isPresent();
  }

  /** The creation number within the rid of an item or another child of a container. */
  public static OptionalLong childNumber(String text) {
    return decode(text, CHILD_BYTES).stream()
        .mapToLong(bytes -> bytes.order(ByteOrder.LITTLE_ENDIAN).getLong(CONTAINER_BYTES))
        .map(numberAndKind -> numberAndKind & ((1L << KIND_SHIFT) - 1))
        .findFirst();
  }

  /** The text of a rid: padded base64, with a hyphen in place of the slash. */
  public static String encode(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes).replace('/', '-');
  }

  private static Optional<ByteBuffer> decode(String text, int length) {
    try {
      byte[] bytes = Base64.getDecoder().decode(text.replace('-', '/'));
      return bytes.length == length ? Optional.of(ByteBuffer.wrap(bytes)) : Optional.empty();
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }
}
