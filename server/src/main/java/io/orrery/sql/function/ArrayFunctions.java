package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Functions on arrays, on arrays taken as sets, and on objects. */
final class ArrayFunctions {
  private ArrayFunctions() {}

  static void register(Builtins.Registrar functions) {
    functions.add("ARRAY_LENGTH", "array", args -> JsonNumber.of(args.array(0).size()));
    functions.add("ARRAY_CONCAT", "array array+", ArrayFunctions::concat);
    functions.add("ARRAY_SLICE", "array number number?", ArrayFunctions::slice);
    functions.add(
        "ARRAY_CONTAINS _TRY_ARRAY_CONTAINS", "array any boolean?", ArrayFunctions::contains);
    functions.add("ARRAY_CONTAINS_ALL", "array any+", args -> containsValues(args, true));
    functions.add("ARRAY_CONTAINS_ANY", "array any+", args -> containsValues(args, false));
    functions.add("ARRAY_SUM", "array", args -> aggregate(args, Aggregate.SUM));
    functions.add("ARRAY_AVG", "array", args -> aggregate(args, Aggregate.AVG));
    functions.add("ARRAY_MIN", "array", args -> aggregate(args, Aggregate.MIN));
    functions.add("ARRAY_MAX", "array", args -> aggregate(args, Aggregate.MAX));
    functions.add("ARRAY_MEDIAN", "array", ArrayFunctions::median);
    functions.add("SetUnion", "array array", args -> combine(args, 0, Set::addAll));
    functions.add("SetIntersect", "array array", args -> combine(args, 1, Set::retainAll));
    functions.add("SetDifference", "array array", args -> combine(args, 0, Set::removeAll));
    functions.add(
        "SetEqual", "array array", args -> JsonBoolean.of(set(args, 0).equals(set(args, 1))));
    functions.add("ObjectToArray", "object string? string?", ArrayFunctions::objectToArray);
  }

  private static JsonValue concat(Arguments args) {
    List<JsonValue> elements = new ArrayList<>();
    long bytes = 0;
    for (int i = 0; args.has(i); i++) {
      bytes += args.environment().weigh(args.get(i));
      elements.addAll(args.array(i));
    }
    args.environment().reserve(bytes);
    return new JsonArray(elements);
  }

  private static JsonValue slice(Arguments args) {
    List<JsonValue> elements = args.array(0);
    int size = elements.size();
    int start =
        args.integer(1) < 0 ? (int) Math.max(0, size + args.integer(1)) : args.clamped(1, size);
    int count = args.has(2) ? args.clamped(2, size - start) : size - start;
    return new JsonArray(elements.subList(start, start + count));
  }

  private static JsonValue contains(Arguments args) {
    if (args.flag(2) && args.get(1) instanceof JsonObject part) {
      return JsonBoolean.of(args.array(0).stream().anyMatch(element -> includes(element, part)));
    }
    return contains(args, args.get(1));
  }

  private static JsonValue contains(Arguments args, JsonValue value) {
    if (value instanceof JsonArray || value instanceof JsonObject) {
      args.environment().spendOnComparing(args.get(0));
    }
    return value.isDefined() ? JsonBoolean.of(args.array(0).contains(value)) : UNDEFINED;
  }

  private static boolean includes(JsonValue element, JsonObject part) {
    return element instanceof JsonObject object
        && object.members().entrySet().containsAll(part.members().entrySet());
  }

  private static JsonValue containsValues(Arguments args, boolean all) {
    JsonValue result = JsonBoolean.of(all);
    for (JsonValue value : args.from(1)) {
      args.environment().spend(args.array(0).size());
      result = Operators.logical(all, result, contains(args, value));
    }
    return result;
  }

  private static JsonValue aggregate(Arguments args, Aggregate aggregate) {
    Accumulator accumulator = aggregate.newAccumulator();
    args.array(0).forEach(accumulator::add);
    return accumulator.result();
  }

  private static JsonValue median(Arguments args) {
    List<JsonValue> elements = args.array(0);
    if (elements.isEmpty() || !elements.stream().allMatch(JsonNumber.class::isInstance)) {
      return UNDEFINED;
    }
    args.environment().weigh(args.get(0));
    double[] sorted =
        elements.stream().mapToDouble(element -> ((JsonNumber) element).value()).sorted().toArray();
    return Operators.number(sorted[(sorted.length - 1) / 2] / 2 + sorted[sorted.length / 2] / 2);
  }

  /** Changes one argument's set, whose order the result keeps, by the other's. */
  private static JsonValue combine(
      Arguments args, int ordering, BiConsumer<Set<JsonValue>, Set<JsonValue>> change) {
    Set<JsonValue> result = set(args, ordering);
    change.accept(result, set(args, 1 - ordering));
    return JsonArray.copyOf(result);
  }

  private static Set<JsonValue> set(Arguments args, int index) {
    args.environment().weigh(args.get(index));
    return new LinkedHashSet<>(args.array(index));
  }

  private static JsonValue objectToArray(Arguments args) {
    List<JsonValue> pairs = new ArrayList<>();
    for (Map.Entry<String, JsonValue> member : ((JsonObject) args.get(0)).members().entrySet()) {
      pairs.add(
          JsonObject.builder()
              .put(args.string(1, "k"), member.getKey())
              .put(args.string(2, "v"), member.getValue())
              .build());
    }
    var result = new JsonArray(pairs);
    args.environment().weigh(result);
    return result;
  }
}
