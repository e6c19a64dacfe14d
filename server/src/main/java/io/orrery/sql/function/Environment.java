package io.orrery.sql.function;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state that the functions of one evaluation share: its work budget, time and patterns. */
public final class Environment {
  private static final int BYTES_PER_STEP = 8;
  private static final long MAX_VALUE_BYTES = 32L << 20;
  private static final int MAX_VALUE_DEPTH = 250;
  private static final int CONTAINER_BYTES = 32;
  private static final int MAX_DERIVED = 64;
  private static final int CHARS_COMPARED_PER_BYTE = 32;
  private static final int CHARS_SEARCHED_PER_BYTE = 64;

  private final QueryContext context;
  private final Map<Derivation, Object> derived = new LinkedHashMap<>(16, 0.75f, true);
  private @Nullable Instant start;
  private long bytesLeft;

  public Environment(QueryContext context) {
    this.context = context;
    refill();
  }

  public QueryContext context() {
    return context;
  }

  /** The time, read once. */
  Instant start() {
    if (start == null) {
      start = context.now();
    }
    return start;
  }

  /** Each item has a budget of its own, so a refusal does not depend on where pages end. */
  public void refill() {
    bytesLeft = context.stepsPerItem() * BYTES_PER_STEP;
  }

  public void spendSteps(long steps) {
    spend(steps * BYTES_PER_STEP);
  }

  /** Charges for bytes or characters that were read or written. */
  void spend(long bytes) {
    bytesLeft -= bytes;
    if (bytesLeft < 0) {
      throw Failure.BAD_REQUEST.because(
          "The query does too much work on one item. Filter each JOIN with a subquery, or simplify"
              + " its patterns and string functions.");
    }
  }

  /** Charges for a value of this size, before it is built. */
  void reserve(long bytes) {
    if (bytes > MAX_VALUE_BYTES) {
      throw Failure.BAD_REQUEST.because(
          "The query builds a value larger than %d MB.", MAX_VALUE_BYTES >> 20);
    }
    spend(bytes);
  }

  /**
   * Charges for a value and returns roughly its size in bytes. Values share their parts, so a few
   * cheap steps could otherwise build one that is too large to compare or write.
   */
  public long weigh(JsonValue value) {
    return weigh(value, 0);
  }

  private long weigh(JsonValue value, int depth) {
    if (depth > MAX_VALUE_DEPTH) {
      throw Failure.BAD_REQUEST.because(
          "The query builds a value nested more than %d levels deep.", MAX_VALUE_DEPTH);
    }
    long own = BYTES_PER_STEP;
    long parts = 0;
    if (value instanceof JsonString text) {
      own += text.value().length();
    } else if (value instanceof JsonArray array) {
      own = CONTAINER_BYTES;
      for (JsonValue element : array.elements()) {
        parts += weigh(element, depth + 1);
      }
    } else if (value instanceof JsonObject object) {
      own = CONTAINER_BYTES;
      for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
        own += member.getKey().length();
        parts += weigh(member.getValue(), depth + 1);
      }
    }
    bytesLeft += parts; // They were charged above, and count again towards this value's size.
    reserve(own + parts);
    return own + parts;
  }

  /** Charges for comparing or hashing a value, which takes long only if it is large. */
  public void spendOnComparing(JsonValue value) {
    if (value instanceof JsonString text) {
      spend(text.value().length() / CHARS_COMPARED_PER_BYTE);
    } else if (value instanceof JsonArray || value instanceof JsonObject) {
      weigh(value);
    }
  }

  /**
   * Charges for seeking one string in another, which at worst compares all of it at every place.
   */
  void spendOnSearch(String text, String part) {
    spend(
        (long) Math.max(0, text.length() - part.length())
            * part.length()
            / CHARS_SEARCHED_PER_BYTE);
  }

  /**
   * What a function makes of a value, such as a compiled pattern or a shape. The last few are kept,
   * so a constant is read once a page.
   *
   * @param purpose tells apart the things made of one value; equal purposes must give the same type
   */
  @SuppressWarnings("unchecked")
  <T> T derive(JsonValue source, Object purpose, Function<JsonValue, T> maker) {
    var key = new Derivation(source, purpose);
    T made = (T) derived.get(key);
    if (made == null) {
      made = maker.apply(source);
      derived.put(key, made);
      if (derived.size() > MAX_DERIVED) {
        derived.remove(derived.keySet().iterator().next());
      }
    }
    return made;
  }

  /** Goes by the identity of the source, since hashing it would cost as much as reading it. */
  private record Derivation(JsonValue source, Object purpose) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(Object other) {
      return other instanceof Derivation that
          && source == that.source
          && purpose.equals(that.purpose);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(source);
    }
  }
}
