package io.orrery.sql.function;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.util.Arrays;
import java.util.List;

/** The arguments of one call, already known to fit the function's signature. */
public final class Arguments {
  private final JsonValue[] values;
  private final Environment environment;
  private final CallSite site;

  Arguments(JsonValue[] values, Environment environment, CallSite site) {
    this.site = site;
    this.values = values;
    this.environment = environment;
  }

  Environment environment() {
    return environment;
  }

  CallSite site() {
    return site;
  }

  boolean has(int index) {
    return index < values.length;
  }

  JsonValue get(int index) {
    return values[index];
  }

  List<JsonValue> from(int index) {
    return Arrays.asList(values).subList(index, values.length);
  }

  double number(int index) {
    return ((JsonNumber) values[index]).value();
  }

  /** The number cut towards zero. */
  long integer(int index) {
    return ((JsonNumber) values[index]).longValue();
  }

  long integer(int index, long fallback) {
    return has(index) ? integer(index) : fallback;
  }

  /** The number as a position or length, held between 0 and a limit. */
  int clamped(int index, int limit) {
    return (int) Math.max(0, Math.min(integer(index), limit));
  }

  String string(int index) {
    return ((JsonString) values[index]).value();
  }

  String string(int index, String fallback) {
    return has(index) ? string(index) : fallback;
  }

  /** An optional boolean, which is false by default. */
  boolean flag(int index) {
    return has(index) && values[index].isTrue();
  }

  List<JsonValue> array(int index) {
    return ((JsonArray) values[index]).elements();
  }
}
