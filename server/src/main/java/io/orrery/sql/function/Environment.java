package io.orrery.sql.function;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The state that the functions of one evaluation share: its work budget, time and patterns. */
public final class Environment {
  private static final int BYTES_PER_STEP = 8;
  private static final long MAX_VALUE_BYTES = 32L << 20;
  private static final int MAX_VALUE_DEPTH = 250;
  private static final int CONTAINER_BYTES = 32;
  private static final int MAX_PATTERNS = 64;

  private final QueryContext context;
  private final Map<Object, Optional<Pattern>> patterns = new HashMap<>();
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

  /** A compiled pattern, which is empty if it is not valid. */
  Optional<Pattern> pattern(Object key, Supplier<Pattern> compiler) {
    if (patterns.size() > MAX_PATTERNS) {
      patterns.clear();
    }
    return patterns.computeIfAbsent(key, unused -> compile(compiler));
  }

  private Optional<Pattern> compile(Supplier<Pattern> compiler) {
    try {
      Pattern pattern = compiler.get();
      spendSteps(pattern.pattern().length());
      return Optional.of(pattern);
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
  }
}
