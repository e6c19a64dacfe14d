package io.orrery.engine.format;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The key space. Every key is a table's tag, a 4-byte serial, and a suffix that the table defines.
 * The serial comes before the tag in a container's tables, so one span holds all of a container.
 */
public final class StoreKeys {
  /** The bytes of a container's key before the suffix. */
  public static final int PREFIX_BYTES = 6;

  private static final byte CONTAINER_DATA = 'd';

  /** Tables of the account as a whole, keyed by serial. */
  public enum AccountTable {
    NEXT_SERIAL('A'),
    CONTAINERS('C'),
    /** A cluster's own records: its leader's lease, the catalog's version, and its nodes. */
    CLUSTER('K'),
    NODES('N'),
    /** In a cluster, a deleted container's serial to the first of its keys that may be left. */
    DISCARDS('X'),
    DATABASES('D'),
    JOBS('J');

    private final byte tag;

    AccountTable(char tag) {
      this.tag = (byte) tag;
    }

    public byte[] key(int serial) {
      return ByteBuffer.allocate(5).put(tag).putInt(serial).array();
    }

    public byte[] start() {
      return new byte[] {tag};
    }

    public byte[] end() {
      return new byte[] {(byte) (tag + 1)};
    }
  }

  /** Tables that each container has. */
  public enum Table {
    /** {@link ItemAddress} to {@link StoredItem}. */
    ITEMS('i'),
    /** In a cluster, range id to its lease; and under -1, the highest creation number reserved. */
    LEASES('e'),
    /** Kind and name to a stored procedure, trigger or function. */
    SCRIPTS('j'),
    /** {@link LogPosition} to {@link LogEntry}. */
    LOG('l'),
    /** Creation number to {@link ItemAddress}. */
    ORDER('n'),
    /** A job's number and a source item's creation number to where the job put that item. */
    PLACEMENTS('p'),
    /** Range id to {@link RangeCounters}. */
    RANGES('r'),
    /** {@link PartitionAddress} to {@link Size}. */
    SIZES('s'),
    /** Range id to {@link LogTrim}. */
    TRIMS('t'),
    /** {@link UniqueKey} to the id of the item that holds the value. */
    UNIQUE('u'),
    /** {@link ExpiryKey} to {@link ItemAddress}. */
    EXPIRY('x'),
    /** {@link LogPosition} to the {@link StoredItem} written there, once it is superseded. */
    VERSIONS('v');

    private final byte tag;

    Table(char tag) {
      this.tag = (byte) tag;
    }

    public byte[] key(int container, byte[] suffix) {
      return prefix(container, tag, suffix.length).put(suffix).array();
    }

    public byte[] key(int container, long number) {
      return prefix(container, tag, Long.BYTES).putLong(number).array();
    }

    public byte[] start(int container) {
      return prefix(container, tag, 0).array();
    }

    public byte[] end(int container) {
      return prefix(container, (byte) (tag + 1), 0).array();
    }
  }

  private StoreKeys() {}

  /** Sorts before every key. */
  public static byte[] first() {
    return new byte[] {0};
  }

  /** Sorts after every key, since tags are letters. */
  public static byte[] end() {
    return new byte[] {Byte.MAX_VALUE};
  }

  public static byte[] containerStart(int container) {
    return prefix(container, (byte) 0, 0).array();
  }

  public static byte[] containerEnd(int container) {
    return containerStart(container + 1);
  }

  public static byte[] suffixOf(byte[] key) {
    return Arrays.copyOfRange(key, PREFIX_BYTES, key.length);
  }

  /** The number in a key made by {@link Table#key(int, long)}. */
  public static long numberOf(byte[] key) {
    return ByteBuffer.wrap(key).getLong(PREFIX_BYTES);
  }

  private static ByteBuffer prefix(int container, byte tag, int suffixLength) {
    ByteBuffer key = ByteBuffer.allocate(PREFIX_BYTES + suffixLength);
    return key.put(CONTAINER_DATA).putInt(container).put(tag);
  }
}
