package io.orrery.model;

/**
 * A JSON value, or undefined: the absence of one. Values are immutable, {@code equals} is deep and
 * ignores the order of properties, and {@code toString} gives compact JSON.
 */
public sealed interface JsonValue
    permits JsonUndefined, JsonNull, JsonBoolean, JsonNumber, JsonString, JsonArray, JsonObject {

  JsonType type();

  /** The named property, or undefined if this is not an object or lacks it. */
  default JsonValue get(String name) {
    return JsonUndefined.UNDEFINED;
  }

  /** The element at an index, or undefined if this is not an array or is too short. */
  default JsonValue get(int index) {
    return JsonUndefined.UNDEFINED;
  }

  default boolean isDefined() {
    return this != JsonUndefined.UNDEFINED;
  }

  /** Whether this is exactly {@code true}; nothing is merely truthy. */
  default boolean isTrue() {
    return this == JsonBoolean.TRUE;
  }

  /** Whether this is null, a boolean, a number or a string. */
  default boolean isPrimitive() {
    return isDefined() && !(this instanceof JsonArray || this instanceof JsonObject);
  }
}
