package io.orrery.engine.format;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One version of an item, as the store keeps it.
 *
 * <pre>
 * log position (16), creation number (8), version (8), seconds (8), own time to live (4; 0 if none),
 * then the JSON with its system properties, ready to send
 * </pre>
 */
public final class StoredItem {
  /** Where the JSON begins in {@link #bytes()}. */
  public static final int JSON_OFFSET = 44;

  private static final int NUMBER_OFFSET = LogPosition.BYTES;
  private static final int VERSION_OFFSET = 24;
  private static final int SECONDS_OFFSET = 32;
  private static final int TTL_OFFSET = 40;

  private final byte[] bytes;

  private StoredItem(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Takes the array over without copying it. */
  public static StoredItem wrap(byte[] bytes) {
    return new StoredItem(bytes);
  }

  /**
   * A version that has no place in the log yet.
   *
   * @param ownJson the author's properties, as a JSON object that is not empty
   * @param systemJson what replaces that object's closing brace
   */
  public static StoredItem of(
      long number, Stamp stamp, int ttl, byte[] ownJson, byte[] systemJson) {
    ByteBuffer out = ByteBuffer.allocate(JSON_OFFSET + ownJson.length - 1 + systemJson.length);
    out.position(NUMBER_OFFSET).putLong(number);
    out.putLong(stamp.version()).putLong(stamp.seconds()).putInt(ttl);
    return new StoredItem(out.put(ownJson, 0, ownJson.length - 1).put(systemJson).array());
  }

  /**
   * Sets the position, in place. Only the transaction that made this version may, as it commits.
   */
  public void placeAt(LogPosition position) {
    position.write(ByteBuffer.wrap(bytes));
  }

  public LogPosition position() {
    return LogPosition.read(ByteBuffer.wrap(bytes));
  }

  public long number() {
    return ByteBuffer.wrap(bytes).getLong(NUMBER_OFFSET);
  }

  public Stamp stamp() {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new Stamp(in.getLong(VERSION_OFFSET), in.getLong(SECONDS_OFFSET));
  }

  /** The item's own {@code ttl}: seconds, -1 for never, or 0 if it has none. */
  public int ownTtl() {
    return ByteBuffer.wrap(bytes).getInt(TTL_OFFSET);
  }

  /** The whole stored value, not a copy; do not change it. */
  public byte[] bytes() {
    return bytes;
  }

  /** The length of the JSON, which is what sizes and charges count. */
  public int size() {
    return bytes.length - JSON_OFFSET;
  }

  public byte[] json() {
    return Arrays.copyOfRange(bytes, JSON_OFFSET, bytes.length);
  }

  public JsonObject parse() {
    return (JsonObject) Json.parse(bytes, JSON_OFFSET, size());
  }
}
