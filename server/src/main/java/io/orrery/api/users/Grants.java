package io.orrery.api.users;

import io.orrery.engine.Engine;
import io.orrery.engine.access.Grant;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.format.ItemAddress;
import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.partition.PartitionKey;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a permission is to allow. */
final class Grants {
  static final String KEY = "resourcePartitionKey";

  private static final Pattern SHAPE =
      Pattern.compile("/dbs/\\*/colls/\\*(/(docs|sprocs|triggers|udfs)/\\*)?");

  private Grants() {}

  static Grant parse(JsonObject given, Database database, Engine engine) {
    String mode = given.requiredString("permissionMode");
    if (!mode.equalsIgnoreCase("Read") && !mode.equalsIgnoreCase("All")) {
      throw Failure.BAD_REQUEST.because("permissionMode must be Read or All, not '%s'.", mode);
    }
    boolean writes = mode.equalsIgnoreCase("All");
    String link = given.requiredString("resource");
    var path =
        new ResourcePath(Stream.of(link.split("/", -1)).filter(step -> !step.isEmpty()).toList());
    Container container = containerAt(path, database);
    PartitionKey key = keyIn(given, container);
    List<String> child = path.steps().subList(4, path.steps().size());
    if (child.isEmpty() || !child.get(0).equals("docs")) {
      return new Grant(writes, link, container.rid(), child, key);
    }
    if (path.isByRid()) {
      ItemAddress item = itemAt(child.get(1), container, engine);
      return new Grant(
          writes, link, container.rid(), List.of("docs", item.id()), item.key().value());
    }
    if (key == null) {
      throw Failure.BAD_REQUEST.because("A permission on an item needs its %s.", KEY);
    }
    return new Grant(writes, link, container.rid(), child, key);
  }

  private static Container containerAt(ResourcePath path, Database database) {
    boolean byRid = path.isByRid();
    return database.containers().stream()
        .filter(each -> SHAPE.matcher(path.shape()).matches())
        .filter(each -> path.id(0).equals(byRid ? database.rid() : database.name()))
        .filter(each -> path.id(1).equals(byRid ? each.rid() : each.name()))
        .findAny()
        .orElseThrow(
            () ->
                Failure.BAD_REQUEST.because(
                    "The resource must be a container of the database '%s', or an item or script in one; %s is not.",
                    database.name(), path));
  }

  /** A whole key: a prefix is refused. The JavaScript SDK may send one value without its array. */
  private static @Nullable PartitionKey keyIn(JsonObject given, Container container) {
    JsonValue json = given.get(KEY);
    if (!json.isDefined() || json == JsonNull.NULL) {
      return null;
    }
    PartitionKey key = PartitionKey.fromJson(json instanceof JsonArray ? json : JsonArray.of(json));
    return container.key().locate(key).value();
  }

  private static ItemAddress itemAt(String rid, Container container, Engine engine) {
    return engine
        .reader()
        .addressOf(container, rid)
        .orElseThrow(() -> Failure.BAD_REQUEST.because("No item has the _rid '%s'.", rid));
  }
}
