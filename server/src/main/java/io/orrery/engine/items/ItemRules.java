package io.orrery.engine.items;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerDefinition;
import io.orrery.engine.format.Stamp;
import io.orrery.engine.format.StoredItem;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.ResourceId;
import java.util.Collection;

/** Azure's rules for what an item may be, and the system properties that it is given. */
public final class ItemRules {
  private ItemRules() {}

  /** An item's id, checked. */
  public static String idOf(JsonObject item) {
    String id = item.requiredString("id");
    byte[] utf8 = id.getBytes(UTF_8);
    if (id.isEmpty() || utf8.length > Limits.ITEM_ID_BYTES) {
      throw Failure.BAD_REQUEST.because(
          "An item's id must be from 1 to %d bytes long.", Limits.ITEM_ID_BYTES);
    }
    if (id.indexOf('/') >= 0 || id.indexOf('\\') >= 0) {
      throw Failure.BAD_REQUEST.because("The id '%s' is not valid: it cannot hold / or \\.", id);
    }
    // Half a surrogate pair would be stored as '?', and so be taken for another id.
    if (!new String(utf8, UTF_8).equals(id)) {
      throw Failure.BAD_REQUEST.because("An item's id must be valid Unicode text.");
    }
    return id;
  }

  public static RequestException notFound(String id) {
    return Failure.NOT_FOUND.because("No item has the id '%s' under this partition key.", id);
  }

  /** Checks an item and gives it its system properties, in place of any that it came with. */
  static StoredItem toStored(Container container, JsonObject item, long number, Stamp stamp) {
    checkDepth(item.members().values(), 1);
    byte[] own = Json.toBytes(SystemProperties.strip(item));
    if (own.length > Limits.ITEM_BYTES) {
      throw Failure.TOO_LARGE.because(
          "The item is %d bytes long; the limit is 2 MB (%d bytes).",
          own.length, Limits.ITEM_BYTES);
    }
    String rid = container.childRid(ResourceId.ChildKind.ITEM, number);
    String system =
        (",\"_rid\":\"" + rid)
            + ("\",\"_self\":\"" + container.selfLink() + "docs/" + rid)
            + ("/\",\"_etag\":\"\\\"" + stamp.bareEtag())
            + ("\\\"\",\"_attachments\":\"attachments/\",\"_ts\":" + stamp.seconds() + "}");
    int ttl = ownTtl(item.get("ttl"), container.definition());
    return StoredItem.of(number, stamp, ttl, own, system.getBytes(US_ASCII));
  }

  /** Where nothing expires, {@code ttl} is an ordinary property; a valid one counts later. */
  private static int ownTtl(JsonValue ttl, ContainerDefinition definition) {
    if (ttl instanceof JsonNumber seconds
        && seconds.isLong()
        && ContainerDefinition.isValidTtl(seconds.longValue())) {
      return (int) seconds.longValue();
    }
    if (ttl.isDefined() && definition.itemsCanExpire()) {
      throw Failure.BAD_REQUEST.because(
          "An item's ttl must be -1 or a positive number of seconds.");
    }
    return 0;
  }

  private static void checkDepth(Collection<JsonValue> values, int depth) {
    for (JsonValue value : values) {
      if (value.isPrimitive()) {
        continue;
      }
      if (depth > Limits.ITEM_DEPTH) {
        throw Failure.BAD_REQUEST.because(
            "An item can nest objects and arrays at most %d levels deep.", Limits.ITEM_DEPTH);
      }
      checkDepth(
          value instanceof JsonArray array
              ? array.elements()
              : ((JsonObject) value).members().values(),
          depth + 1);
    }
  }
}
