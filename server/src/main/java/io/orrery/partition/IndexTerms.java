package io.orrery.partition;

import io.orrery.model.IndexedPaths;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.SystemProperties;
import java.util.Map;

/** Counts the index terms that Azure would write for an item, on which a write's charge depends. */
public final class IndexTerms {
  private static final int SYSTEM_TERMS = 3;
  private static final int SCALAR_TERMS = 2;

  private IndexTerms() {}

  public static int of(JsonObject item, IndexingPolicy policy) {
    if (!policy.enabled()) {
      return 0;
    }
    int terms = SYSTEM_TERMS;
    for (Map.Entry<String, JsonValue> member : item.members().entrySet()) {
      String name = member.getKey();
      if (!name.equals("id") && !SystemProperties.NAMES.contains(name)) {
        terms += count(member.getValue(), policy.paths().property(name));
      }
    }
    return terms;
  }

  /** The terms removed plus the terms added when one version of an item replaces another. */
  public static int changed(JsonObject before, JsonObject after, IndexingPolicy policy) {
    return changed(SystemProperties.strip(before), SystemProperties.strip(after), policy.paths());
  }

  private static int count(JsonValue value, IndexedPaths place) {
    if (!value.isDefined() || place == IndexedPaths.NONE) {
      return 0;
    }
    if (value.isPrimitive()) {
      return place.indexesScalar() ? SCALAR_TERMS : 0;
    }
    int terms = place.indexesSubtree() ? 1 : 0;
    if (value instanceof JsonObject object) {
      for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
        terms += count(member.getValue(), place.property(member.getKey()));
      }
    } else if (value instanceof JsonArray array) {
      for (JsonValue element : array.elements()) {
        terms += count(element, place.element());
      }
    }
    return terms;
  }

  private static int changed(JsonValue before, JsonValue after, IndexedPaths place) {
    if (before instanceof JsonObject old && after instanceof JsonObject now) {
      return changedMembers(old, now, place);
    }
    if (before instanceof JsonArray old && after instanceof JsonArray now) {
      int terms = 0;
      for (int i = 0; i < Math.max(old.size(), now.size()); i++) {
        terms += changed(old.get(i), now.get(i), place.element());
      }
      return terms;
    }
    return before.equals(after) ? 0 : count(before, place) + count(after, place);
  }

  private static int changedMembers(JsonObject before, JsonObject after, IndexedPaths place) {
    int terms = 0;
    for (String name : before.members().keySet()) {
      terms += changed(before.get(name), after.get(name), place.property(name));
    }
    for (String name : after.members().keySet()) {
      if (!before.get(name).isDefined()) {
        terms += count(after.get(name), place.property(name));
      }
    }
    return terms;
  }
}
