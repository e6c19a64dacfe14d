package io.orrery.model;

/** JSON's {@code null}, which is a value and so differs from undefined. */
public enum JsonNull implements JsonValue {
  NULL;

  @Override
  public JsonType type() {
    return JsonType.NULL;
  }

  @Override
  public String toString() {
    return "null";
  }
}
