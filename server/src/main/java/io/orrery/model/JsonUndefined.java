package io.orrery.model;

/** No value: a missing property, or the result of an operation on the wrong type. Never stored. */
public enum JsonUndefined implements JsonValue {
  UNDEFINED;

  @Override
  public JsonType type() {
    return JsonType.UNDEFINED;
  }

  @Override
  public String toString() {
    return "undefined";
  }
}
