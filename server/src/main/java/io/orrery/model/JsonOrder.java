package io.orrery.model;

/** The order of ORDER BY: by type first, then by value, with strings in UTF-16 order. */
public final class JsonOrder {
  private JsonOrder() {}

  /** Any two arrays tie, and so do any two objects: no order is promised among them. */
  public static int compare(JsonValue left, JsonValue right) {
    if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
      return first.compareWith(second);
    }
    if (left instanceof JsonString first && right instanceof JsonString second) {
      return first.value().compareTo(second.value());
    }
    if (left instanceof JsonBoolean first && right instanceof JsonBoolean second) {
      return first.compareTo(second);
    }
    return left.type().compareTo(right.type());
  }
}
