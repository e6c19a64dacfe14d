package io.orrery.api.items.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.Json;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.partition.RequestUnits;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Batches as the .NET SDK sends them: one {@link HybridRow} for each operation or result. */
final class HybridRowBatchCodec implements BatchCodec {
  private static final int OPERATION_SCHEMA = 0x7FE1_5470;
  private static final int RESULT_SCHEMA = 0x7FE1_5471;

  // An operation's variable fields, by their bits in its presence byte.
  private static final int KEY_BIT = 2;
  private static final int ID_BIT = 4;
  private static final int BODY_BIT = 6;

  // An operation's sparse fields, by their tokens. A later token is followed by the field's name.
  private static final int IF_MATCH = 9;
  private static final int IF_NONE_MATCH = 10;
  private static final int MINIMAL = 12;
  private static final int FIRST_UNLISTED = 13;

  // A result's presence bits, and its sparse fields' tokens.
  private static final int HAS_STATUSES = 0b0011;
  private static final int HAS_ETAG = 0b0100;
  private static final int HAS_BODY = 0b1000;
  private static final byte RETRY_AFTER = 5;
  private static final byte CHARGE = 6;

  /** More than a result takes without its etag and item. */
  private static final int RESULT_ROOM = 48;

  private static final byte[] ABSENT = {};

  static boolean recognises(byte[] body) {
    return body.length > 0 && body[0] == HybridRow.VERSION;
  }

  @Override
  public List<BatchEntry> decode(byte[] body) {
    try {
      return HybridRow.readStream(body, OPERATION_SCHEMA).stream()
          .map(HybridRowBatchCodec::entry)
          .toList();
    } catch (BufferUnderflowException e) {
      throw HybridRow.malformed("it ends too soon");
    }
  }

  private static BatchEntry entry(ByteBuffer row) {
    int present = row.get();
    BatchEntry.Type type = type(row.getInt());
    HybridRow.take(row, Integer.BYTES); // The resource type, which is always that of items.
    byte[][] variable = new byte[BODY_BIT + 1][];
    for (int bit = KEY_BIT; bit <= BODY_BIT; bit++) {
      variable[bit] = (present >> bit & 1) == 1 ? HybridRow.readBytes(row) : ABSENT;
    }
    Map<Integer, JsonValue> sparse = sparseFields(row);
    return new BatchEntry(
        type,
        text(variable[KEY_BIT]),
        text(variable[ID_BIT]),
        variable[BODY_BIT].length == 0 ? JsonUndefined.UNDEFINED : Json.parse(variable[BODY_BIT]),
        sparse.get(IF_MATCH) instanceof JsonString etag ? etag.value() : null,
        sparse.get(IF_NONE_MATCH) instanceof JsonString etag ? etag.value() : null,
        JsonBoolean.TRUE.equals(sparse.get(MINIMAL)));
  }

  private static BatchEntry.Type type(int code) {
    return switch (code) {
      case 0 -> BatchEntry.Type.CREATE;
      case 1 -> BatchEntry.Type.PATCH;
      case 2 -> BatchEntry.Type.READ;
      case 4 -> BatchEntry.Type.DELETE;
      case 5 -> BatchEntry.Type.REPLACE;
      case 20 -> BatchEntry.Type.UPSERT;
      default -> throw HybridRow.malformed(code + " is not an operationType");
    };
  }

  private static @Nullable String text(byte[] utf8) {
    return utf8.length == 0 ? null : new String(utf8, UTF_8);
  }

  private static Map<Integer, JsonValue> sparseFields(ByteBuffer row) {
    Map<Integer, JsonValue> fields = new HashMap<>();
    while (row.hasRemaining()) {
      byte type = row.get();
      int token = HybridRow.readNumber(row);
      HybridRow.take(row, Math.max(0, token - FIRST_UNLISTED));
      fields.put(token, sparseValue(type, row));
    }
    return fields;
  }

  private static JsonValue sparseValue(byte type, ByteBuffer row) {
    return switch (type) {
      case HybridRow.FALSE, HybridRow.TRUE -> JsonBoolean.of(type == HybridRow.TRUE);
      case HybridRow.INT32, HybridRow.UINT32 -> JsonNumber.of(row.getInt());
      case HybridRow.FLOAT64 -> JsonNumber.of(row.getDouble());
      case HybridRow.UTF8, HybridRow.BINARY ->
          new JsonString(new String(HybridRow.readBytes(row), UTF_8));
      default -> throw HybridRow.malformed("a field has the unknown type " + type);
    };
  }

  @Override
  public byte[] encode(List<BatchResult> results) {
    return HybridRow.writeStream(results.stream().map(HybridRowBatchCodec::row).toList());
  }

  private static ByteBuffer row(BatchResult result) {
    ByteBuffer row =
        result instanceof BatchResult.Done done
            ? row(done)
            : row(((BatchResult.Failed) result).error());
    return row.put(HybridRow.FLOAT64)
        .put(CHARGE)
        .putDouble(RequestUnits.round(result.charge()))
        .flip();
  }

  private static ByteBuffer row(BatchResult.Done done) {
    byte[] etag = done.etag() == null ? ABSENT : done.etag().getBytes(UTF_8);
    byte[] item = done.item() == null ? ABSENT : done.item().json();
    int present =
        HAS_STATUSES | (etag.length > 0 ? HAS_ETAG : 0) | (item.length > 0 ? HAS_BODY : 0);
    ByteBuffer row = HybridRow.startRow(RESULT_SCHEMA, RESULT_ROOM + etag.length + item.length);
    row.put((byte) present).putInt(done.status()).putInt(0);
    Stream.of(etag, item)
        .filter(field -> field.length > 0)
        .forEach(field -> HybridRow.writeBytes(row, field));
    return row;
  }

  private static ByteBuffer row(RequestException error) {
    ByteBuffer row = HybridRow.startRow(RESULT_SCHEMA, RESULT_ROOM);
    row.put((byte) HAS_STATUSES).putInt(error.failure().status()).putInt(error.substatus());
    error
        .retryAfter()
        .ifPresent(
            wait -> row.put(HybridRow.UINT32).put(RETRY_AFTER).putInt((int) wait.toMillis()));
    return row;
  }
}
