package io.orrery.workload.sample;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the paths, outside arrays, at which the items of a sample have scalars. */
public final class ScalarPaths {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_PATHS = 100;
  private static final int ITEMS_LOOKED_AT = 2000;
  private static final int MAX_PATHS_COUNTED = 10_000;

  private ScalarPaths() {}

  /** The commonest paths first, without those of system properties. */
  public static List<PropertyPath> of(Sample sample) {
    Map<PropertyPath, Integer> counts = new LinkedHashMap<>();
    int looks = Math.min(sample.size(), ITEMS_LOOKED_AT);
    for (int look = 0; look < looks; look++) {
      JsonObject item = sample.items().get((int) ((long) look * sample.size() / looks)).json();
      count(SystemProperties.strip(item), PropertyPath.of(), counts);
    }
    return counts.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> -entry.getValue()))
        .limit(MAX_PATHS)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static void count(JsonValue value, PropertyPath path, Map<PropertyPath, Integer> counts) {
    if (value instanceof JsonObject object && path.names().size() < MAX_DEPTH) {
      object.members().forEach((name, member) -> count(member, path.child(name), counts));
    } else if (value.isPrimitive()
        && (counts.size() < MAX_PATHS_COUNTED || counts.containsKey(path))) {
      counts.merge(path, 1, Integer::sum);
    }
  }
}
