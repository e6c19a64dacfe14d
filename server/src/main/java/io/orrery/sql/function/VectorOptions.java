package io.orrery.sql.function;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.search.DistanceFunction;
import io.orrery.model.search.ElementType;
import io.orrery.model.search.VectorEmbedding;
import io.orrery.sql.syntax.Span;
import io.orrery.sql.syntax.SqlError;
import org.jspecify.annotations.Nullable;

/**
 * How one call of VectorDistance compares: by the path's policy, unless its options say otherwise.
 *
 * @param searchListMultiplier how many candidates a graph search keeps for each result
 */
public record VectorOptions(DistanceFunction function, ElementType type, int searchListMultiplier) {
  private static final String MULTIPLIER = "searchListSizeMultiplier";
  private static final long DEFAULT_MULTIPLIER = 5;
  private static final long MAX_MULTIPLIER = 100;

  public static VectorOptions of(@Nullable VectorEmbedding policy, JsonValue given) {
    JsonObject options = given instanceof JsonObject object ? object : JsonObject.EMPTY;
    long multiplier = options.integer(MULTIPLIER).orElse(DEFAULT_MULTIPLIER);
    if (multiplier < 1 || multiplier > MAX_MULTIPLIER) {
      throw SqlError.VECTOR_OPTION.at(
          Span.NONE,
          "The '%s' value %d specified in the VectorDistance function is outside the supported"
              + " range. The value must be between 1 and %d.",
          MULTIPLIER,
          multiplier,
          MAX_MULTIPLIER);
    }
    return new VectorOptions(
        DistanceFunction.in(options)
            .orElse(policy == null ? DistanceFunction.COSINE : policy.function()),
        ElementType.in(options).orElse(policy == null ? ElementType.FLOAT32 : policy.type()),
        (int) multiplier);
  }
}
