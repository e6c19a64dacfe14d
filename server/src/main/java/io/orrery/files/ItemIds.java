package io.orrery.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import java.util.UUID;

/** Gives the items of files the string ids that a container requires. */
public final class ItemIds {
  private ItemIds() {}

  public static boolean lacksId(JsonObject item) {
    JsonValue id = item.get("id");
    return !id.isDefined() || id == JsonNull.NULL;
  }

  /**
   * The item with a numeric id as a string, and with a new id if it has none. A new id follows from
   * the item and its place in its file, so reading the file again gives the same one.
   */
  public static JsonObject withId(FileItem item) {
    JsonObject json = item.json();
    if (json.get("id") instanceof JsonNumber number) {
      return json.toBuilder().put("id", number.toString()).build();
    }
    if (!lacksId(json)) {
      return json;
    }
    String identity = item.source() + "\n" + item.ordinal() + "\n" + json;
    String id = UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
    return JsonObject.builder().put("id", id).putAll(json).put("id", id).build();
  }
}
