package io.orrery.sql.function;

import io.orrery.model.Failure;
import io.orrery.model.JsonValue;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** What a running query needs from outside. */
public interface QueryContext {
  /** A context with this clock, real randomness and no user-defined functions. */
  static QueryContext of(InstantSource clock) {
    return clock::instant;
  }

  Instant now();

  /** A number from 0, included, up to 1. */
  default double random() {
    return ThreadLocalRandom.current().nextDouble();
  }

  /** Runs {@code udf.name(...)}. Arguments and the result may be undefined. */
  default JsonValue callUdf(String name, List<JsonValue> arguments) {
    throw Failure.BAD_REQUEST.because("The user-defined function '%s' does not exist.", name);
  }

  /** The work allowed on one item. A step is about one joined row, or eight bytes built. */
  default long stepsPerItem() {
    return 10_000_000;
  }
}
