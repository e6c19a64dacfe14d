package io.orrery.sql.function;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;

/** The running state of one aggregate. */
public interface Accumulator {
  void add(JsonValue value);

  /** Adds one value many times, as an index that has only counted the rows would. */
  default void add(JsonValue value, long times) {
    for (long i = 0; i < times; i++) {
      add(value);
    }
  }

  /** Adds a number from a column. */
  default void addNumber(double value) {
    add(JsonNumber.of(value));
  }

  /** The state so far, in a form that can be written as JSON. */
  JsonValue save();

  /** Adds a saved state to this one. A state that {@link #save} did not make is a 400. */
  void merge(JsonValue saved);

  JsonValue result();
}
