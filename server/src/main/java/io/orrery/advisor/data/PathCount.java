package io.orrery.advisor.data;

import io.orrery.model.JsonNull;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.partition.KeyDefinition;
import io.orrery.workload.Action;
import io.orrery.workload.Workload;
import io.orrery.workload.traffic.Keying;
import java.util.List;
import java.util.Optional;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;

/** What all the items have at one path. */
public final class PathCount {
  /** Some key values may be missing or null, but they all fall into one logical partition. */
  static final double OFTEN_MISSING = 0.05;

  /** Distinct counts come out within about 1%. */
  private static final int SKETCH_BITS = 14;

  private final PropertyPath path;
  private final HllSketch values = newSketch();
  private long items;
  private long missing;
  private long notScalar;
  private long tooLong;

  PathCount(PropertyPath path) {
    this.path = path;
  }

  static HllSketch newSketch() {
    return new HllSketch(SKETCH_BITS, TgtHllType.HLL_8);
  }

  /** Counts one item's value, and returns its fingerprint. */
  long add(JsonValue value) {
    items++;
    if (!value.isDefined() || value == JsonNull.NULL) {
      missing++;
    } else if (!value.isPrimitive()) {
      notScalar++;
    } else if (value instanceof JsonString text && KeyDefinition.isTooLong(text.value())) {
      tooLong++;
    }
    long hash = Hashes.of(value);
    values.update(hash);
    return hash;
  }

  public long distinct() {
    return Math.min(items, Math.round(values.getEstimate()));
  }

  /** Whether so few items have the path that nobody would think of it as a key. */
  boolean isStray() {
    return items - missing < items / 50;
  }

  /** Why the path cannot be part of a key, if it cannot. */
  Optional<String> objection(Workload workload) {
    if (notScalar > 0) {
      return because(
          "is an array or an object in %s, and a key must be a scalar", share(notScalar));
    }
    if (missing > OFTEN_MISSING * items) {
      return because(
          "is missing or null in %s, which would all share one logical partition", share(missing));
    }
    if (tooLong > 0) {
      return because("is longer than the 2 KB that a key may be in %s", share(tooLong));
    }
    Keying alone = Keying.of(List.of(path));
    return workload.operations().stream()
        .filter(
            operation ->
                operation.action() instanceof Action.Update update
                    && update.changed().stream().anyMatch(alone::dependsOn))
        .findFirst()
        .flatMap(
            operation ->
                because("is changed by '%s', and an item's key cannot change", operation.name()));
  }

  private String share(long count) {
    return Words.format(
        "%s of the items",
        count < items / 1000 ? Words.format("%,d", count) : Words.percent((double) count / items));
  }

  private Optional<String> because(String template, String fact) {
    return Optional.of(path + " " + template.formatted(fact) + ".");
  }
}
