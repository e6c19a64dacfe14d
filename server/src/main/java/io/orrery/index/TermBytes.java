package io.orrery.index;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonType;
import io.orrery.model.JsonValue;
import io.orrery.model.SystemProperties;
import io.orrery.sql.binding.ItemPath;
import java.util.Optional;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.NumericUtils;

/**
 * Builds terms. Within a path they sort as ORDER BY does.
 *
 * <pre>
 * path   for each step, a name and FF, or FE for any element; then FD
 * value  its type's rank, then 0 or 1, a sortable double, or the start of a string
 * </pre>
 *
 * Text is written one UTF-16 unit at a time, as if each were a code point in UTF-8. That keeps the
 * order of the SDKs, and never uses the bytes that mark paths.
 */
final class TermBytes {
  /**
   * Strings are cut here. Comparing a cut string with a shorter one still gives the right answer.
   */
  static final int MAX_TEXT_UNITS = 256;

  /** Nothing below a longer path is indexed. */
  static final int MAX_PATH_BYTES = 1024;

  /** Stand where a path would, before an item's place and its creation number. */
  static final BytesRef PLACE = new BytesRef(new byte[] {(byte) 0xFC});

  private static final byte NUMBER = (byte) 0xFB;
  private static final byte END_OF_PATH = (byte) 0xFD;
  private static final byte ELEMENT = (byte) 0xFE;
  private static final byte END_OF_NAME = (byte) 0xFF;
  private static final JsonType[] TYPES = JsonType.values();

  private final BytesRefBuilder bytes = new BytesRefBuilder();

  /** Long, different in every item, and hardly ever searched. */
  static boolean isSkipped(String topLevelName) {
    return topLevelName.startsWith("_")
        && !topLevelName.equals("_ts")
        && SystemProperties.NAMES.contains(topLevelName);
  }

  /** What all the terms of a path begin with; empty if the path is not indexed. */
  static Optional<BytesRef> prefixOf(ItemPath path) {
    var term = new TermBytes();
    for (ItemPath.Step step : path.steps()) {
      String name = step.name();
      if (name == null) {
        term.element();
      } else if (term.length() == 0 && isSkipped(name)) {
        return Optional.empty();
      } else {
        term.name(name);
      }
    }
    return path.isRoot() || term.length() > MAX_PATH_BYTES
        ? Optional.empty()
        : Optional.of(term.endPath().get());
  }

  static boolean isCut(JsonValue value) {
    return value instanceof JsonString text && text.value().length() >= MAX_TEXT_UNITS;
  }

  /** Whether a term's string may have been cut. No unit takes less than a byte. */
  static boolean mayBeCut(BytesRef term, BytesRef prefix) {
    int units = 0;
    if (term.length - prefix.length > MAX_TEXT_UNITS) {
      for (int i = prefix.length + 1; i < term.length; i++) {
        units += (term.bytes[term.offset + i] & 0xC0) == 0x80 ? 0 : 1;
      }
    }
    return units >= MAX_TEXT_UNITS;
  }

  static JsonType typeOf(BytesRef term, BytesRef prefix) {
    return TYPES[term.bytes[term.offset + prefix.length]];
  }

  /** A number's value, or a boolean's as 0 or 1. */
  static double scalarOf(BytesRef term, BytesRef prefix) {
    int at = term.offset + prefix.length + 1;
    return typeOf(term, prefix) == JsonType.BOOLEAN
        ? term.bytes[at]
        : NumericUtils.sortableLongToDouble(NumericUtils.sortableBytesToLong(term.bytes, at));
  }

  static TermBytes after(BytesRef prefix) {
    var term = new TermBytes();
    term.bytes.append(prefix);
    return term;
  }

  BytesRef get() {
    return bytes.get();
  }

  int length() {
    return bytes.length();
  }

  TermBytes cutTo(int length) {
    bytes.setLength(length);
    return this;
  }

  TermBytes name(String name) {
    int units = Math.min(name.length(), MAX_PATH_BYTES);
    for (int i = 0; i < units; i++) {
      unit(name.charAt(i));
    }
    return mark(END_OF_NAME);
  }

  TermBytes element() {
    return mark(ELEMENT);
  }

  TermBytes endPath() {
    return mark(END_OF_PATH);
  }

  TermBytes type(JsonType type) {
    return mark((byte) type.ordinal());
  }

  TermBytes value(JsonValue value) {
    if (value instanceof JsonString text) {
      return text(text.value().toCharArray(), 0, text.value().length());
    }
    if (value instanceof JsonNumber number) {
      return number(number.value());
    }
    return value instanceof JsonBoolean ? bool(value.isTrue()) : type(value.type());
  }

  TermBytes bool(boolean value) {
    return type(JsonType.BOOLEAN).mark((byte) (value ? 1 : 0));
  }

  TermBytes number(double value) {
    return type(JsonType.NUMBER).sortable(NumericUtils.doubleToSortableLong(value + 0.0));
  }

  TermBytes text(char[] units, int offset, int length) {
    type(JsonType.STRING);
    int end = offset + Math.min(length, MAX_TEXT_UNITS);
    for (int i = asciiRun(units, offset, end); i < end; i++) {
      unit(units[i]);
    }
    return this;
  }

  /** Copies the ASCII with which some text begins in one go, and says where that ends. */
  private int asciiRun(char[] units, int from, int to) {
    bytes.grow(bytes.length() + to - from);
    byte[] out = bytes.bytes();
    int length = bytes.length();
    int next = from;
    while (next < to && units[next] < 0x80) {
      out[length++] = (byte) units[next++];
    }
    bytes.setLength(length);
    return next;
  }

  TermBytes raw(byte[] more) {
    bytes.append(more, 0, more.length);
    return this;
  }

  TermBytes place(byte[] place) {
    bytes.append(PLACE);
    return raw(place);
  }

  TermBytes creationNumber(long number) {
    return mark(NUMBER).sortable(number);
  }

  /** Makes it the first term that sorts after the present one. */
  TermBytes next() {
    return mark((byte) 0);
  }

  /** Makes it sort after every path, type or string that begins with the present bytes. */
  TermBytes afterAll() {
    return mark((byte) 0xFF);
  }

  private TermBytes sortable(long value) {
    bytes.grow(bytes.length() + Long.BYTES);
    NumericUtils.longToSortableBytes(value, bytes.bytes(), bytes.length());
    return cutTo(bytes.length() + Long.BYTES);
  }

  private TermBytes mark(byte mark) {
    bytes.append(mark);
    return this;
  }

  private void unit(char unit) {
    if (unit < 0x80) {
      bytes.append((byte) unit);
      return;
    }
    if (unit < 0x800) {
      bytes.append((byte) (0xC0 | unit >> 6));
    } else {
      bytes.append((byte) (0xE0 | unit >> 12));
      bytes.append((byte) (0x80 | (unit >> 6 & 0x3F)));
    }
    bytes.append((byte) (0x80 | (unit & 0x3F)));
  }
}
