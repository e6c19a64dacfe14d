package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.sql.spatial.InvalidShapeException;
import io.orrery.sql.spatial.Shape;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Functions on GeoJSON. Those that measure or relate give undefined for a shape that is invalid.
 */
final class SpatialFunctions {
  private SpatialFunctions() {}

  /** A shape, or why there is none. */
  private record Reading(@Nullable Shape shape, @Nullable String problem) {}

  static void register(Builtins.Registrar functions) {
    functions.add("ST_ISVALID", "any", args -> JsonBoolean.of(read(args, 0).shape() != null));
    functions.add("ST_ISVALIDDETAILED", "any", SpatialFunctions::validity);
    functions.add("ST_AREA", "object", SpatialFunctions::area);
    relation(functions, "ST_DISTANCE", (first, second) -> JsonNumber.of(first.distanceTo(second)));
    relation(
        functions, "ST_INTERSECTS", (first, second) -> JsonBoolean.of(first.intersects(second)));
    relation(functions, "ST_WITHIN", (first, second) -> JsonBoolean.of(first.isWithin(second)));
  }

  private static JsonValue validity(Arguments args) {
    String problem = read(args, 0).problem();
    JsonObject.Builder result = JsonObject.builder().put("valid", problem == null);
    return (problem == null ? result : result.put("reason", problem)).build();
  }

  private static JsonValue area(Arguments args) {
    Shape shape = read(args, 0).shape();
    return shape == null ? UNDEFINED : JsonNumber.of(shape.area());
  }

  private static void relation(
      Builtins.Registrar functions, String name, BiFunction<Shape, Shape, JsonValue> body) {
    functions.add(
        name,
        "object object",
        args -> {
          Shape first = read(args, 0).shape();
          Shape second = read(args, 1).shape();
          if (first == null || second == null) {
            return UNDEFINED;
          }
          args.environment().spendSteps((long) first.size() * second.size());
          return body.apply(first, second);
        });
  }

  private static Reading read(Arguments args, int index) {
    return args.environment().derive(args.get(index), Reading.class, json -> parse(json, args));
  }

  private static Reading parse(JsonValue json, Arguments args) {
    args.environment().spendSteps(args.environment().weigh(json));
    try {
      return new Reading(Shape.read(json, args.site().planar()), null);
    } catch (InvalidShapeException invalid) {
      return new Reading(null, invalid.getMessage());
    }
  }
}
