package io.orrery.workload.recording;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The paths that updates have been seen to change, which therefore cannot be keys. */
final class ChangedPaths {
  private static final int MAX_PATHS = 100;

  private final Set<PropertyPath> paths = new LinkedHashSet<>();

  void compare(JsonObject before, JsonObject after) {
    compare(SystemProperties.strip(before), SystemProperties.strip(after), PropertyPath.of());
  }

  private void compare(JsonValue before, JsonValue after, PropertyPath path) {
    if (before instanceof JsonObject old && after instanceof JsonObject now) {
      Stream.concat(old.members().keySet().stream(), now.members().keySet().stream())
          .distinct()
          .filter(name -> !name.isEmpty() && !old.get(name).equals(now.get(name)))
          .forEach(name -> compare(old.get(name), now.get(name), path.child(name)));
    } else {
      add(path);
    }
  }

  void add(PropertyPath path) {
    if (paths.size() < MAX_PATHS) {
      paths.add(path);
    }
  }

  List<PropertyPath> list() {
    return List.copyOf(paths);
  }
}
