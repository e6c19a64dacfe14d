package io.orrery.engine.query;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Short bytes that are equal for equal values, and that give groups their fixed order. That is the
 * order of the values, as far as their first bytes decide it.
 */
final class GroupKey {
  private static final int KEPT_BYTES = 64;
  private static final int END = 0;

  private GroupKey() {}

  static byte[] of(List<JsonValue> values) {
    var out = new ByteArrayBuilder(KEPT_BYTES);
    values.forEach(value -> write(value, out));
    byte[] whole = out.toByteArray();
    if (whole.length <= KEPT_BYTES) {
      return whole;
    }
    byte[] digest = DigestUtils.sha256(whole);
    ByteBuffer key = ByteBuffer.allocate(KEPT_BYTES + digest.length);
    return key.put(whole, 0, KEPT_BYTES).put(digest).array();
  }

  private static void write(JsonValue value, ByteArrayBuilder out) {
    out.append(1 + value.type().ordinal());
    if (value instanceof JsonBoolean) {
      out.append(value.isTrue() ? 1 : 0);
    } else if (value instanceof JsonNumber number) {
      long bits = Double.doubleToLongBits(number.value() + 0.0);
      long ordered = bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
      out.appendFourBytes((int) (ordered >>> Integer.SIZE));
      out.appendFourBytes((int) ordered);
    } else if (value instanceof JsonString text) {
      write(text.value(), out);
    } else if (value instanceof JsonArray array) {
      array.elements().forEach(element -> write(element, out));
      out.append(END);
    } else if (value instanceof JsonObject object) {
      for (Map.Entry<String, JsonValue> member : new TreeMap<>(object.members()).entrySet()) {
        write(new JsonString(member.getKey()), out);
        write(member.getValue(), out);
      }
      out.append(END);
    }
  }

  /** ASCII takes a byte, and any other unit three, so that no unit begins with the end mark. */
  private static void write(String text, ByteArrayBuilder out) {
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit < 0x80) {
        out.append(unit + 1);
      } else {
        out.append(0xFF);
        out.appendTwoBytes(unit);
      }
    }
    out.append(END);
  }
}
