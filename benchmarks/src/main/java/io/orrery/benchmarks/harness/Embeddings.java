package io.orrery.benchmarks.harness;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Made-up vectors with the shape of text embeddings: overlapping topics in a space of 32
 * dimensions, spread over many more by a fixed random projection, with noise in every dimension.
 */
public final class Embeddings {
  private static final int LATENT_DIMENSIONS = 32;
  private static final int TOPICS = 200;
  private static final double SPREAD_IN_TOPIC = 0.7;
  private static final double NOISE = 0.2;

  /** Elements keep about as many digits as a 32-bit number has. */
  private static final double PRECISION = 1e7;

  private final double[][] topics;
  private final double[][] projection;

  public Embeddings(int dimensions) {
    var random = new SplittableRandom(1);
    topics = Stream.generate(() -> gaussian(random)).limit(TOPICS).toArray(double[][]::new);
    projection = Stream.generate(() -> gaussian(random)).limit(dimensions).toArray(double[][]::new);
  }

  private static double[] gaussian(SplittableRandom random) {
    return DoubleStream.generate(random::nextGaussian).limit(LATENT_DIMENSIONS).toArray();
  }

  /** The vector with this number, which is the same on every run. */
  public JsonArray get(long number) {
    var random = new SplittableRandom(number);
    double[] topic = topics[random.nextInt(TOPICS)];
    double[] point = gaussian(random);
    Arrays.setAll(point, i -> topic[i] + SPREAD_IN_TOPIC * point[i]);
    List<JsonValue> elements = new ArrayList<>();
    for (double[] axis : projection) {
      double sum = 0;
      for (int i = 0; i < LATENT_DIMENSIONS; i++) {
        sum += axis[i] * point[i];
      }
      double element = sum / Math.sqrt(LATENT_DIMENSIONS) + NOISE * random.nextGaussian();
      elements.add(
          JsonNumber.of(Math.rint(element / Math.sqrt(projection.length) * PRECISION) / PRECISION));
    }
    return new JsonArray(elements);
  }
}
