package io.orrery.model;

import java.util.Set;

/** The properties that the server adds to every item. */
public final class SystemProperties {
  public static final Set<String> NAMES = Set.of("_rid", "_self", "_etag", "_attachments", "_ts");

  private SystemProperties() {}

  /** The item as its author wrote it. */
  public static JsonObject strip(JsonObject item) {
    for (String name : NAMES) {
      if (item.get(name).isDefined()) {
        JsonObject.Builder own = item.toBuilder();
        NAMES.forEach(own::remove);
        return own.build();
      }
    }
    return item;
  }
}
