package io.orrery.model.search;

import io.orrery.model.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How two vectors are compared. */
public enum DistanceFunction {
  COSINE,
  DOTPRODUCT,
  EUCLIDEAN;

  public static Optional<DistanceFunction> in(JsonObject json) {
    return Choices.read(json, "distanceFunction", List.of(values()));
  }

  public boolean higherIsCloser() {
    return this != EUCLIDEAN;
  }

  /** The score of two vectors of one length. The cosine of a zero vector is taken as 0. */
  public double score(float[] left, float[] right) {
    return switch (this) {
      case COSINE -> cosine(left, right);
      case DOTPRODUCT -> dotProduct(left, right);
      case EUCLIDEAN -> distance(left, right);
    };
  }

  private static double cosine(float[] left, float[] right) {
    double product = 0;
    double leftSquares = 0;
    double rightSquares = 0;
    for (int i = 0; i < left.length; i++) {
      double first = left[i];
      double second = right[i];
      product += first * second;
      leftSquares += first * first;
      rightSquares += second * second;
    }
    return product == 0 ? 0 : product / Math.sqrt(leftSquares * rightSquares);
  }

  private static double dotProduct(float[] left, float[] right) {
    double product = 0;
    for (int i = 0; i < left.length; i++) {
      product += (double) left[i] * right[i];
    }
    return product;
  }

  private static double distance(float[] left, float[] right) {
    double squares = 0;
    for (int i = 0; i < left.length; i++) {
      double gap = (double) left[i] - right[i];
      squares += gap * gap;
    }
    return Math.sqrt(squares);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
