package io.orrery.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.partition.KeyHash;
import io.orrery.partition.LogicalKey;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Where an item lives: its {@link PartitionAddress}, then its id in UTF-8. */
public final class ItemAddress {
  private final byte[] bytes;

  private ItemAddress(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Takes the array over without copying it. */
  public static ItemAddress wrap(byte[] bytes) {
    return new ItemAddress(bytes);
  }

  public static ItemAddress of(LogicalKey key, String id) {
    return of(PartitionAddress.encode(key), id);
  }

  public static ItemAddress of(byte[] partitionAddress, String id) {
    byte[] utf8 = id.getBytes(UTF_8);
    ByteBuffer address = ByteBuffer.allocate(partitionAddress.length + utf8.length);
    return new ItemAddress(address.put(partitionAddress).put(utf8).array());
  }

  /** Sorts after every address in a logical partition, since UTF-8 never uses the byte FF. */
  public static byte[] afterAll(byte[] partitionAddress) {
    byte[] bound = Arrays.copyOf(partitionAddress, partitionAddress.length + 1);
    bound[partitionAddress.length] = (byte) 0xFF;
    return bound;
  }

  /** The address itself, not a copy; do not change it. */
  public byte[] bytes() {
    return bytes;
  }

  public byte[] storeKey(int container) {
    return StoreKeys.Table.ITEMS.key(container, bytes);
  }

  public KeyHash hash() {
    return PartitionAddress.readHash(ByteBuffer.wrap(bytes));
  }

  public LogicalKey key() {
    return PartitionAddress.read(ByteBuffer.wrap(bytes));
  }

  public byte[] partitionAddress() {
    return Arrays.copyOf(bytes, idOffset());
  }

  public String id() {
    int offset = idOffset();
    return new String(bytes, offset, bytes.length - offset, UTF_8);
  }

  private int idOffset() {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    PartitionAddress.read(in);
    return in.position();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ItemAddress address && Arrays.equals(bytes, address.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return key().value() + " " + id();
  }
}
