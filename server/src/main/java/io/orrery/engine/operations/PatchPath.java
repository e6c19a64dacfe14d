package io.orrery.engine.operations;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.SystemProperties;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** A place in an item, written as a JSON Pointer, and the edits that can be made there. */
record PatchPath(String text, List<String> steps) {
  private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,8}");
  private static final String END_OF_ARRAY = "-";

  static PatchPath parse(String text) {
    if (!text.startsWith("/") || text.length() == 1) {
      throw Failure.BAD_REQUEST.because(
          "'%s' is not a patch path. Write it as /name, /parent/child or /list/0.", text);
    }
    List<String> steps =
        Arrays.stream(text.substring(1).split("/", -1))
            .map(step -> step.replace("~1", "/").replace("~0", "~"))
            .toList();
    if (steps.size() > Limits.ITEM_DEPTH + 1) {
      throw Failure.BAD_REQUEST.because("A patch path is deeper than an item can be.");
    }
    if (SystemProperties.NAMES.contains(steps.get(0))) {
      throw Failure.BAD_REQUEST.because("The system property '%s' cannot be patched.", text);
    }
    return new PatchPath(text, steps);
  }

  boolean isInside(PatchPath other) {
    return text.startsWith(other.text + "/");
  }

  JsonValue valueIn(JsonObject item) {
    JsonValue value = item;
    for (String step : steps) {
      value = child(value, step);
    }
    return value;
  }

  JsonValue existingIn(JsonObject item) {
    JsonValue value = valueIn(item);
    if (!value.isDefined()) {
      throw Failure.BAD_REQUEST.because("The item has no value at '%s' to patch.", text);
    }
    return value;
  }

  /** Sets a property, or puts an element in before the one at the index. */
  JsonObject insert(JsonObject item, JsonValue value) {
    return (JsonObject) edit(item, 0, value, true);
  }

  /** Sets a property or an element. */
  JsonObject set(JsonObject item, JsonValue value) {
    return (JsonObject) edit(item, 0, value, false);
  }

  /** Objects and arrays both leave out what is set to undefined. */
  JsonObject remove(JsonObject item) {
    existingIn(item);
    return set(item, JsonUndefined.UNDEFINED);
  }

  private JsonValue edit(JsonValue parent, int depth, JsonValue value, boolean shift) {
    String step = steps.get(depth);
    boolean last = depth == steps.size() - 1;
    JsonValue edited = last ? value : edit(child(parent, step), depth + 1, value, shift);
    if (parent instanceof JsonObject object) {
      return object.toBuilder().put(step, edited).build();
    }
    if (parent instanceof JsonArray array) {
      return withElement(array, step, edited, last && shift);
    }
    throw Failure.BAD_REQUEST.because(
        "'%s' cannot be patched, since the item has no object or array to hold it.", text);
  }

  private JsonArray withElement(JsonArray array, String step, JsonValue value, boolean shift) {
    int index = step.equals(END_OF_ARRAY) ? array.size() : index(step);
    if (index < 0 || index > array.size()) {
      throw Failure.BAD_REQUEST.because(
          "'%s' must end in an array index from 0 to %d, or in - to append.", text, array.size());
    }
    List<JsonValue> elements = new ArrayList<>(array.elements());
    if (shift || index == array.size()) {
      elements.add(index, value);
    } else {
      elements.set(index, value);
    }
    return new JsonArray(elements);
  }

  private static JsonValue child(JsonValue parent, String step) {
    return parent instanceof JsonArray ? parent.get(index(step)) : parent.get(step);
  }

  private static int index(String step) {
    return INDEX.matcher(step).matches() ? Integer.parseInt(step) : -1;
  }

  @Override
  public String toString() {
    return text;
  }
}
