package io.orrery.cli.data;

import io.orrery.model.JsonObject;
import java.util.List;

/** The properties that a server adds to items, and which mean nothing in another container. */
final class SystemProperties {
  private static final List<String> NAMES =
      List.of("_rid", "_self", "_etag", "_attachments", "_ts");

  private SystemProperties() {}

  static JsonObject without(JsonObject item) {
    if (NAMES.stream().noneMatch(name -> item.get(name).isDefined())) {
      return item;
    }
    JsonObject.Builder own = item.toBuilder();
    NAMES.forEach(own::remove);
    return own.build();
  }
}
