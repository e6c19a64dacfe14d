package io.orrery.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A container's partition key: the paths that it is read from, and how it is hashed. */
public record KeyDefinition(List<PropertyPath> paths, HashScheme scheme) {

  public KeyDefinition {
    paths = List.copyOf(paths);
    if (paths.isEmpty() || paths.size() > Limits.KEY_LEVELS) {
      throw Failure.BAD_REQUEST.because(
          "A partition key needs from 1 to %d paths.", Limits.KEY_LEVELS);
    }
    if (paths.size() > 1 && scheme != HashScheme.HIERARCHICAL) {
      throw Failure.BAD_REQUEST.because(
          "A partition key with several paths must have kind MultiHash and version 2.");
    }
    if (Set.copyOf(paths).size() < paths.size()) {
      throw Failure.BAD_REQUEST.because("The paths of a partition key must differ.");
    }
  }

  /** The definition that a new container should have for these paths. */
  public static KeyDefinition of(List<PropertyPath> paths) {
    return new KeyDefinition(paths, paths.size() > 1 ? HashScheme.HIERARCHICAL : HashScheme.V2);
  }

  /** Reads the {@code partitionKey} property of a container. */
  public static KeyDefinition fromJson(JsonObject json) {
    List<PropertyPath> paths = json.strings("paths").stream().map(KeyDefinition::path).toList();
    String kind = json.string("kind").orElse("Hash");
    boolean hierarchical = kind.toLowerCase(Locale.ROOT).equals("multihash");
    long version = version(json).orElse(hierarchical ? 2L : 1L);
    if (hierarchical && version == 2) {
      return new KeyDefinition(paths, HashScheme.HIERARCHICAL);
    }
    if (kind.equalsIgnoreCase("Hash") && (version == 1 || version == 2)) {
      return new KeyDefinition(paths, version == 1 ? HashScheme.V1 : HashScheme.V2);
    }
    throw Failure.BAD_REQUEST.because(
        "A partition key of kind %s and version %d is not supported. Use Hash with version 1 or"
            + " 2, or MultiHash with version 2.",
        kind, version);
  }

  /** The Java SDK writes the version as a string: "V2". */
  private static Optional<Long> version(JsonObject json) {
    return json.get("version") instanceof JsonString text && text.value().matches("V?[12]")
        ? Optional.of(Long.parseLong(text.value().replace("V", "")))
        : json.integer("version");
  }

  private static PropertyPath path(String text) {
    if (text.endsWith("/*") || text.endsWith("/?") || text.contains("/[]")) {
      throw Failure.BAD_REQUEST.because("The partition key path '%s' has a wildcard.", text);
    }
    return PropertyPath.parse(text);
  }

  public JsonObject toJson() {
    return JsonObject.builder()
        .put("paths", JsonArray.ofStrings(paths.stream().map(PropertyPath::toString).toList()))
        .put("kind", scheme == HashScheme.HIERARCHICAL ? "MultiHash" : "Hash")
        .put("version", scheme == HashScheme.V1 ? 1 : 2)
        .build();
  }

  public int levels() {
    return paths.size();
  }

  /** An item's key. As in the SDKs, an object at a key path counts as no value. */
  public PartitionKey keyOf(JsonValue item) {
    List<JsonValue> levels = new ArrayList<>(paths.size());
    for (PropertyPath path : paths) {
      JsonValue value = path.valueIn(item);
      levels.add(value instanceof JsonObject ? JsonUndefined.UNDEFINED : value);
    }
    return new PartitionKey(levels);
  }

  public KeyHash hash(PartitionKey key) {
    return scheme.hash(key);
  }

  /** The part of the hash space in which the items with this key, or this prefix of one, lie. */
  public HashInterval intervalOf(PartitionKey keyOrPrefix) {
    if (keyOrPrefix.size() > levels()) {
      throw wrongLength(keyOrPrefix);
    }
    KeyHash hash = hash(keyOrPrefix);
    return keyOrPrefix.size() == levels() ? HashInterval.point(hash) : HashInterval.prefix(hash);
  }

  /** The logical partition of a whole key. A prefix is refused: it names no single partition. */
  public LogicalKey locate(PartitionKey key) {
    if (key.size() != levels()) {
      throw wrongLength(key);
    }
    for (JsonValue level : key.levels()) {
      if (level instanceof JsonString text) {
        checkText(text.value());
      }
    }
    return new LogicalKey(key, hash(key));
  }

  private static void checkText(String value) {
    if (isTooLong(value)) {
      throw Failure.BAD_REQUEST.because(
          "A partition key value can be at most %d bytes long.", Limits.KEY_BYTES);
    }
    // Half a surrogate pair would be stored as '?', and so be taken for another key.
    if (!new String(value.getBytes(UTF_8), UTF_8).equals(value)) {
      throw Failure.BAD_REQUEST.because("A partition key value must be valid Unicode text.");
    }
  }

  public static boolean isTooLong(String value) {
    return value.length() > Limits.KEY_BYTES / 3 && value.getBytes(UTF_8).length > Limits.KEY_BYTES;
  }

  private RequestException wrongLength(PartitionKey key) {
    return Failure.KEY_MISMATCH.because(
        "The partition key %s has %d values, but the container's key (%s) has %d.",
        key, key.size(), this, levels());
  }

  @Override
  public String toString() {
    return paths.stream().map(PropertyPath::toString).collect(Collectors.joining(","));
  }
}
