package io.orrery.model;

import java.util.List;

/**
 * A container's unique keys. Within a logical partition, no two items may agree on all the paths of
 * one key.
 */
public record UniqueKeyPolicy(List<UniquePaths> keys) {
  private static final int MAX_KEYS = 10;

  /** Reads the {@code uniqueKeyPolicy} of a container's definition, which may have none. */
  public static UniqueKeyPolicy of(JsonObject container) {
    List<JsonObject> keys =
        container.object("uniqueKeyPolicy").orElse(JsonObject.EMPTY).objects("uniqueKeys");
    if (keys.size() > MAX_KEYS) {
      throw Failure.BAD_REQUEST.because("A container can have at most %d unique keys.", MAX_KEYS);
    }
    return new UniqueKeyPolicy(
        keys.stream().map(key -> UniquePaths.parse(key.strings("paths"))).toList());
  }

  public boolean isEmpty() {
    return keys.isEmpty();
  }

  /** Refuses a replace of the container that asks for other unique keys. */
  public void checkUnchanged(UniqueKeyPolicy asked) {
    if (!equals(asked)) {
      throw Failure.FORBIDDEN.because(
          "The unique keys of a container cannot be changed. Send its uniqueKeyPolicy as it is, or"
              + " copy the items to a new container.");
    }
  }
}
