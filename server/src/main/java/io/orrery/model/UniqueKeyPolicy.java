package io.orrery.model;

import java.util.List;

/**
 * A container's unique keys. Within a logical partition, no two items may agree on all the paths of
 * one key.
 */
public record UniqueKeyPolicy(List<List<PropertyPath>> keys) {
  private static final int MAX_KEYS = 10;
  private static final int MAX_PATHS = 16;

  /** Reads the {@code uniqueKeyPolicy} of a container's definition, which may have none. */
  public static UniqueKeyPolicy of(JsonObject container) {
    List<JsonObject> keys =
        container.object("uniqueKeyPolicy").orElse(JsonObject.EMPTY).objects("uniqueKeys");
    if (keys.size() > MAX_KEYS) {
      throw Failure.BAD_REQUEST.because("A container can have at most %d unique keys.", MAX_KEYS);
    }
    return new UniqueKeyPolicy(keys.stream().map(UniqueKeyPolicy::paths).toList());
  }

  private static List<PropertyPath> paths(JsonObject key) {
    List<String> paths = key.strings("paths");
    if (paths.isEmpty() || paths.size() > MAX_PATHS) {
      throw Failure.BAD_REQUEST.because("A unique key needs from 1 to %d paths.", MAX_PATHS);
    }
    return paths.stream().map(UniqueKeyPolicy::path).toList();
  }

  private static PropertyPath path(String text) {
    if (PropertyPath.segments(text).stream()
        .anyMatch(step -> step.isSymbol("*") || step.isSymbol("?") || step.isSymbol("[]"))) {
      throw Failure.BAD_REQUEST.because("The unique key path '%s' has a wildcard.", text);
    }
    PropertyPath path = PropertyPath.parse(text);
    if (SystemProperties.NAMES.contains(path.names().get(0))) {
      throw Failure.BAD_REQUEST.because("The unique key path '%s' is a system property.", text);
    }
    return path;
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
