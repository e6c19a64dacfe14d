package io.orrery.advisor.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import org.apache.commons.codec.digest.MurmurHash3;

/** 64-bit fingerprints, by which values are counted without being kept. */
final class Hashes {
  private Hashes() {}

  /** Like a key, it takes an object or an array for no value. */
  static long of(JsonValue value) {
    if (value instanceof JsonString text) {
      return MurmurHash3.hash128x64(text.value().getBytes(UTF_8))[0];
    }
    if (value instanceof JsonNumber number) {
      return combine(1, Double.doubleToLongBits(number.value()));
    }
    return value.isPrimitive() ? combine(value.type().ordinal() + 2L, value.isTrue() ? 1 : 0) : 0;
  }

  static long combine(long first, long second) {
    long mixed = (first * 0x9E3779B97F4A7C15L + second) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 31);
  }
}
