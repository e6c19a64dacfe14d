package io.orrery.partition;

import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.List;

/**
 * A partition key value, or a prefix of a hierarchical one. Each level is a string, number, boolean
 * or null, or undefined where the item lacks the property.
 */
public record PartitionKey(List<JsonValue> levels) {

  public PartitionKey {
    levels = List.copyOf(levels);
    for (JsonValue level : levels) {
      if (level.isDefined() && !level.isPrimitive()) {
        throw Failure.BAD_REQUEST.because(
            "A partition key value must be a string, number, boolean or null.");
      }
    }
  }

  public static PartitionKey of(JsonValue... levels) {
    return new PartitionKey(List.of(levels));
  }

  /** Reads the protocol's form: a JSON array in which an empty object stands for undefined. */
  public static PartitionKey parse(String json) {
    return fromJson(Json.parse(json));
  }

  public static PartitionKey fromJson(JsonValue json) {
    if (!(json instanceof JsonArray array)) {
      throw Failure.BAD_REQUEST.because("A partition key must be a JSON array, such as [\"a\"].");
    }
    List<JsonValue> levels = new ArrayList<>(array.size());
    for (JsonValue level : array.elements()) {
      levels.add(JsonObject.EMPTY.equals(level) ? JsonUndefined.UNDEFINED : level);
    }
    return new PartitionKey(levels);
  }

  public JsonArray toJson() {
    return JsonArray.copyOf(
        levels.stream().map(level -> level.isDefined() ? level : JsonObject.EMPTY).toList());
  }

  public int size() {
    return levels.size();
  }

  public PartitionKey prefix(int length) {
    return new PartitionKey(levels.subList(0, length));
  }

  public boolean startsWith(PartitionKey prefix) {
    return prefix.size() <= size() && levels.subList(0, prefix.size()).equals(prefix.levels);
  }

  @Override
  public String toString() {
    return toJson().toString();
  }
}
