package io.orrery.workload.sample;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import java.util.ArrayList;
import java.util.List;

/** Small changes to items, which keep their size and shape. */
public final class Edits {
  private Edits() {}

  /** The item with a value at a path; undefined removes what is there. */
  public static JsonObject with(JsonObject item, PropertyPath path, JsonValue value) {
    return with(item, path.names(), value);
  }

  private static JsonObject with(JsonValue parent, List<String> names, JsonValue value) {
    String name = names.get(0);
    JsonValue child =
        names.size() == 1 ? value : with(parent.get(name), names.subList(1, names.size()), value);
    return (parent instanceof JsonObject object ? object : JsonObject.EMPTY)
        .toBuilder().put(name, child).build();
  }

  /** The item with one scalar changed at or under each path. */
  public static JsonObject changed(JsonObject item, List<PropertyPath> paths) {
    JsonObject result = item;
    for (PropertyPath path : paths) {
      result = with(result, path, another(path.valueIn(item)));
    }
    return result;
  }

  private static JsonValue another(JsonValue value) {
    if (value instanceof JsonString text) {
      String old = text.value();
      String rest = old.isEmpty() ? "" : old.substring(old.offsetByCodePoints(0, 1));
      return new JsonString((old.startsWith("x") ? "y" : "x") + rest);
    }
    if (value instanceof JsonNumber number) {
      return JsonNumber.of(number.value() + 1);
    }
    if (value instanceof JsonArray array && array.size() > 0) {
      List<JsonValue> elements = new ArrayList<>(array.elements());
      elements.set(0, another(elements.get(0)));
      return new JsonArray(elements);
    }
    if (value instanceof JsonObject object && object.size() > 0) {
      return changed(object, List.of(PropertyPath.of(object.members().keySet().iterator().next())));
    }
    return JsonBoolean.of(!value.isTrue());
  }
}
