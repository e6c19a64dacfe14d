package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;
import static java.util.Objects.requireNonNull;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * A built-in scalar function.
 *
 * @param body what it computes; null for a function that can only follow ORDER BY RANK
 */
public record Builtin(String name, Family family, Signature signature, @Nullable Body body) {
  /** The groups in which functions are documented. */
  public enum Family {
    MATHEMATICS,
    STRINGS,
    ARRAYS,
    TYPES,
    DATES,
    /** The functions whose result changes from call to call. */
    CLOCK_AND_RANDOM,
    SPATIAL,
    VECTOR,
    FULL_TEXT
  }

  /** Computes a result from arguments that fit the signature. */
  public interface Body {
    JsonValue apply(Arguments arguments);
  }

  /** Whether equal arguments always give an equal result. */
  public boolean isDeterministic() {
    return family != Family.CLOCK_AND_RANDOM;
  }

  /** The result, which is undefined if an argument has the wrong type. */
  public JsonValue call(JsonValue[] values, Environment environment, CallSite site) {
    if (!signature.accepts(values)) {
      return UNDEFINED;
    }
    long size = 0;
    for (JsonValue value : values) {
      if (value instanceof JsonString text) {
        size += text.value().length() / 8;
      } else if (value instanceof JsonArray array) {
        size += array.size();
      }
    }
    environment.spend(size);
    return requireNonNull(body).apply(new Arguments(values, environment, site));
  }
}
