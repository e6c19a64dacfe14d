package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonValue;
import io.orrery.model.search.ElementType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Functions that compare vectors. */
final class VectorFunctions {
  private static final String SIGNATURE = "array array boolean? object?";

  private VectorFunctions() {}

  static void register(Builtins.Registrar functions) {
    functions.add(Scores.VECTOR_DISTANCE, SIGNATURE, args -> compare(args, false));
    functions.add(Scores.VECTOR_SCORE, SIGNATURE, args -> compare(args, true));
  }

  private static JsonValue compare(Arguments args, boolean higherIsCloser) {
    VectorOptions options =
        VectorOptions.of(args.site().embedding(), args.has(3) ? args.get(3) : UNDEFINED);
    float[] left = vector(args, 0, options.type());
    float[] right = vector(args, 1, options.type());
    if (left == null || right == null || left.length != right.length) {
      return UNDEFINED;
    }
    double score = options.function().score(left, right);
    return Operators.number(
        higherIsCloser && !options.function().higherIsCloser() ? -score : score);
  }

  private static float @Nullable [] vector(Arguments args, int index, ElementType type) {
    return args.environment()
        .derive(args.get(index), type, json -> Optional.ofNullable(type.vectorOf(json)))
        .orElse(null);
  }
}
