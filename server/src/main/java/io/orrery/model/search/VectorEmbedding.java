package io.orrery.model.search;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path that holds vectors, from the vector policy, and its index, from the indexing policy. */
public record VectorEmbedding(
    PropertyPath path, ElementType type, int dimensions, DistanceFunction function, Index index) {
  public static final int MAX_DIMENSIONS = 4096;

  private static final int MAX_FLAT_DIMENSIONS = 505;
  private static final int DEFAULT_DIMENSIONS = 1536;

  /** How the nearest vectors are found. */
  public enum Index {
    NONE,
    /** {@code flat}. */
    EXACT,
    /** {@code quantizedFlat} and {@code diskANN}. */
    APPROXIMATE
  }

  static VectorEmbedding parse(PropertyPath path, JsonObject json, @Nullable JsonObject indexJson) {
    Index index = indexJson == null ? Index.NONE : indexOf(indexJson);
    long dimensions = json.integer("dimensions").orElse((long) DEFAULT_DIMENSIONS);
    int max = index == Index.EXACT ? MAX_FLAT_DIMENSIONS : MAX_DIMENSIONS;
    if (dimensions < 1 || dimensions > max) {
      throw Failure.BAD_REQUEST.because(
          "The vectors at %s can have from 1 to %d dimensions%s.",
          path, max, index == Index.EXACT ? " under a flat index. Use diskANN for more" : "");
    }
    return new VectorEmbedding(
        path,
        ElementType.in(json).orElse(ElementType.FLOAT32),
        (int) dimensions,
        DistanceFunction.in(json).orElse(DistanceFunction.COSINE),
        index);
  }

  private static Index indexOf(JsonObject json) {
    String type =
        Choices.read(json, "type", List.of("flat", "quantizedFlat", "diskANN"))
            .orElseThrow(() -> Failure.BAD_REQUEST.because("A vector index needs a type."));
    return type.equals("flat") ? Index.EXACT : Index.APPROXIMATE;
  }

  /** An item's vector, or null if it has none of the right type and length. */
  public float @Nullable [] vectorIn(JsonValue item) {
    float[] vector = type.vectorOf(path.valueIn(item));
    return vector != null && vector.length == dimensions ? vector : null;
  }

  boolean hasSameVectorsAs(VectorEmbedding other) {
    return type == other.type && dimensions == other.dimensions && function == other.function;
  }
}
