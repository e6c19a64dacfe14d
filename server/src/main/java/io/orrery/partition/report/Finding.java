package io.orrery.partition.report;

import io.orrery.model.JsonArray;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a container's partitions.
 *
 * @param range the physical partition concerned, if there is one
 * @param key the key or prefix at fault, if there is one
 * @param message what is wrong, why, and what would help
 */
public record Finding(Kind kind, @Nullable Integer range, @Nullable JsonArray key, String message) {

  /** The kinds of trouble, worst first. */
  public enum Kind {
    KEY_FULL,
    HOT_KEY,
    HOT_PARTITION,
    OVERLOADED,
    KEY_NEARLY_FULL,
    UNEVEN_STORAGE
  }
}
