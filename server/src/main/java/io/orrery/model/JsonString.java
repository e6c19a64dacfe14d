package io.orrery.model;

/** A string. */
public record JsonString(String value) implements JsonValue {

  @Override
  public JsonType type() {
    return JsonType.STRING;
  }

  @Override
  public String toString() {
    return Json.toText(this);
  }
}
