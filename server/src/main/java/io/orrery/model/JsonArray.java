package io.orrery.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** An array. Like the query language's constructor, it leaves undefined elements out. */
public record JsonArray(List<JsonValue> elements) implements JsonValue {
  public static final JsonArray EMPTY = new JsonArray(List.of());

  public JsonArray {
    elements =
        elements.contains(JsonUndefined.UNDEFINED)
            ? elements.stream().filter(JsonValue::isDefined).toList()
            : List.copyOf(elements);
  }

  public static JsonArray of(JsonValue... elements) {
    return new JsonArray(Arrays.asList(elements));
  }

  public static JsonArray copyOf(Collection<? extends JsonValue> elements) {
    return new JsonArray(List.copyOf(elements));
  }

  public static JsonArray ofStrings(Collection<String> texts) {
    return copyOf(texts.stream().map(JsonString::new).toList());
  }

  public int size() {
    return elements.size();
  }

  @Override
  public JsonValue get(int index) {
    return index >= 0 && index < elements.size() ? elements.get(index) : JsonUndefined.UNDEFINED;
  }

  @Override
  public JsonType type() {
    return JsonType.ARRAY;
  }

  @Override
  public String toString() {
    return Json.toText(this);
  }
}
