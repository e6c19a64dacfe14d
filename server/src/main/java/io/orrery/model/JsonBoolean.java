package io.orrery.model;

/** JSON's two booleans, in their sort order. */
public enum JsonBoolean implements JsonValue {
  FALSE,
  TRUE;

  public static JsonBoolean of(boolean value) {
    return value ? TRUE : FALSE;
  }

  @Override
  public JsonType type() {
    return JsonType.BOOLEAN;
  }

  @Override
  public String toString() {
    return Boolean.toString(isTrue());
  }
}
