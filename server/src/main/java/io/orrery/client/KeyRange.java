package io.orrery.client;

import io.orrery.model.JsonObject;
import java.util.List;

/** A physical partition as clients see it. The bounds are hashes in hexadecimal. */
public record KeyRange(String id, String minInclusive, String maxExclusive, List<String> parents) {

  static KeyRange fromJson(JsonObject json) {
    return new KeyRange(
        json.requiredString("id"),
        json.requiredString("minInclusive"),
        json.requiredString("maxExclusive"),
        json.strings("parents"));
  }
}
