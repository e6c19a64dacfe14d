package io.orrery.sql.analysis;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Builds only some paths of an item from its bytes, skipping the rest. Safe for many threads. */
public final class ItemReader {
  private final Map<String, ItemReader> properties = new HashMap<>();
  private boolean whole;

  private ItemReader() {}

  /** A reader of these paths, each with all that is below it. */
  public static ItemReader of(Collection<PropertyPath> paths) {
    var root = new ItemReader();
    for (PropertyPath path : paths) {
      ItemReader reader = root;
      for (String name : path.names()) {
        reader = reader.properties.computeIfAbsent(name, unused -> new ItemReader());
      }
      reader.whole = true;
    }
    return root;
  }

  public JsonValue read(byte[] utf8) {
    return read(utf8, 0, utf8.length);
  }

  /** Reads a stored item, which is an object in which no name is repeated. */
  public JsonValue read(byte[] utf8, int offset, int length) {
    if (!whole && properties.isEmpty()) {
      return JsonObject.EMPTY;
    }
    try (JsonParser parser = Json.FACTORY.createParser(utf8, offset, length)) {
      parser.nextToken();
      return read(parser, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JsonValue read(JsonParser parser, boolean mayStopEarly) throws IOException {
    if (whole || parser.currentToken() != JsonToken.START_OBJECT) {
      return Json.read(parser);
    }
    JsonObject.Builder object = JsonObject.builder();
    int missing = properties.size();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      ItemReader property = properties.get(name);
      if (property == null) {
        parser.skipChildren();
        continue;
      }
      boolean done = --missing == 0 && mayStopEarly;
      object.put(name, property.read(parser, done));
      if (done) {
        break;
      }
    }
    return object.build();
  }
}
