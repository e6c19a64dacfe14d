package io.orrery.engine.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * What a continuation token holds. Its checksum covers the container and the kind of query, but not
 * the text, which SDKs change when they resume.
 *
 * @param passed how many results have been skipped or returned
 * @param state the pager's own
 * @param bounds the hashes that the query covered. Where merges and splits have moved a range's
 *     edges, the Java SDK gives its token to each whole new range that it touches.
 */
record Continuation(long passed, JsonValue state, HashInterval bounds) {
  static final Continuation START = new Continuation(0, JsonUndefined.UNDEFINED, HashInterval.ALL);

  /** SDKs send tokens in headers, and nest one for each range in their own. */
  static final int MAX_STATE_BYTES = 500;

  private static final int VERSION = 1;

  String encode(String owner) {
    byte[] json =
        Json.toBytes(
            JsonArray.of(
                JsonNumber.of(passed),
                state,
                field(bounds.min().bytes()),
                field(bounds.max().bytes())));
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + json.length);
    bytes.putInt(checksum(owner, json)).put(json);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
  }

  static Continuation decode(String token, String owner) {
    byte[] bytes;
    try {
      bytes = Base64.getUrlDecoder().decode(token);
    } catch (IllegalArgumentException notBase64) {
      throw damaged();
    }
    if (bytes.length <= Integer.BYTES) {
      throw damaged();
    }
    byte[] json = Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length);
    if (ByteBuffer.wrap(bytes).getInt() != checksum(owner, json)) {
      throw damaged();
    }
    JsonValue fields = Json.parse(json);
    var bounds =
        new HashInterval(KeyHash.wrap(bytes(fields.get(2))), KeyHash.wrap(bytes(fields.get(3))));
    return new Continuation(count(fields.get(0)), fields.get(1), bounds);
  }

  private static int checksum(String owner, byte[] json) {
    var crc = new CRC32();
    crc.update(VERSION);
    crc.update(owner.getBytes(UTF_8));
    crc.update(json);
    return (int) crc.getValue();
  }

  static long count(JsonValue field) {
    if (field instanceof JsonNumber number && number.isLong() && number.longValue() >= 0) {
      return number.longValue();
    }
    throw damaged();
  }

  static JsonValue field(byte[] bytes) {
    return new JsonString(HexFormat.of().formatHex(bytes));
  }

  static byte[] bytes(JsonValue field) {
    if (!(field instanceof JsonString hex)) {
      throw damaged();
    }
    try {
      return HexFormat.of().parseHex(hex.value());
    } catch (IllegalArgumentException notHex) {
      throw damaged();
    }
  }

  static RequestException damaged() {
    return Failure.BAD_REQUEST.because(
        "The continuation token is damaged, or comes from another query or container.");
  }
}
