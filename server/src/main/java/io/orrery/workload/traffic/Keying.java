package io.orrery.workload.traffic;

import static io.orrery.model.JsonUndefined.UNDEFINED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.KeyScope;
import io.orrery.workload.Action;
import io.orrery.workload.sample.Edits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * How items get their partition key: from their own paths, or from a synthetic property that the
 * application computes, by joining some paths or by giving one a bucket suffix.
 *
 * @param source the paths that the value comes from
 * @param joined whether their values are joined into one
 * @param buckets how many suffixes there are, picked by the id; 0 for none
 */
public record Keying(KeyDefinition source, boolean joined, int buckets) {
  public static final PropertyPath SYNTHETIC_PATH = PropertyPath.of("syntheticKey");
  private static final KeyDefinition SYNTHETIC = KeyDefinition.of(List.of(SYNTHETIC_PATH));
  private static final int MAX_BUCKETS = 400;
  private static final Pattern BUCKETED = Pattern.compile("(.+)%(\\d{1,9})");

  public static Keying of(KeyDefinition key) {
    return new Keying(key, false, 0);
  }

  public static Keying of(List<PropertyPath> paths) {
    return of(KeyDefinition.of(paths));
  }

  public static Keying joining(List<PropertyPath> paths) {
    return new Keying(KeyDefinition.of(paths), true, 0);
  }

  public static Keying bucketing(PropertyPath path, int buckets) {
    return new Keying(KeyDefinition.of(List.of(path)), false, buckets);
  }

  /** Reads {@code /a}, the hierarchy {@code /a,/b}, the join {@code /a+/b}, or {@code /a%16}. */
  public static Keying parse(String text) {
    Matcher bucketed = BUCKETED.matcher(text.strip());
    if (bucketed.matches()) {
      int buckets = Integer.parseInt(bucketed.group(2));
      if (buckets < 2 || buckets > MAX_BUCKETS || !parse(bucketed.group(1)).isPlainPath()) {
        throw Failure.BAD_REQUEST.because(
            "Write a bucket suffix as one path and 2 to %d buckets: /a%%16.", MAX_BUCKETS);
      }
      return bucketing(PropertyPath.parse(bucketed.group(1)), buckets);
    }
    String[] joins = text.strip().split("\\s*\\+\\s*(?=/)", -1);
    if (joins.length > 1) {
      return joining(Arrays.stream(joins).map(PropertyPath::parse).toList());
    }
    return of(
        Arrays.stream(text.strip().split("\\s*,\\s*(?=/)", -1)).map(PropertyPath::parse).toList());
  }

  private boolean isPlainPath() {
    return !isSynthetic() && source.levels() == 1;
  }

  public boolean isSynthetic() {
    return joined || buckets > 0;
  }

  /** The key that the container is created with. */
  public KeyDefinition definition() {
    return isSynthetic() ? SYNTHETIC : source;
  }

  /** Every path that the key depends on. */
  public List<PropertyPath> needs() {
    return buckets == 0 ? source.paths() : List.of(source.paths().get(0), PropertyPath.ID);
  }

  /** Whether a change at or under this path can change the key. */
  public boolean dependsOn(PropertyPath changed) {
    return needs().stream()
        .anyMatch(path -> Collections.indexOfSubList(path.names(), changed.names()) == 0);
  }

  /** An item's key. An array at a key path counts as no value. */
  public PartitionKey keyOf(JsonObject item) {
    List<JsonValue> levels = new ArrayList<>(source.levels());
    for (PropertyPath path : source.paths()) {
      JsonValue value = path.valueIn(item);
      levels.add(value.isPrimitive() ? value : UNDEFINED);
    }
    return isSynthetic() ? synthetic(levels, bucketOf(item.get("id"))) : new PartitionKey(levels);
  }

  private int bucketOf(JsonValue id) {
    return buckets == 0 ? 0 : (int) (checksum(id) % buckets);
  }

  /** The CRC-32 that picks an item's bucket. */
  public static long checksum(JsonValue id) {
    var checksum = new CRC32();
    checksum.update(text(id).getBytes(UTF_8));
    return checksum.getValue();
  }

  private PartitionKey synthetic(List<JsonValue> values, int bucket) {
    String joint = values.stream().map(Keying::text).collect(Collectors.joining("-"));
    return PartitionKey.of(new JsonString(buckets == 0 ? joint : joint + "-" + bucket));
  }

  private static String text(JsonValue value) {
    return value instanceof JsonString text
        ? text.value()
        : value.isDefined() ? value.toString() : "";
  }

  /** The keys that items with these values at the source paths can have. */
  public List<PartitionKey> keysOf(PartitionKey values) {
    if (!isSynthetic()) {
      return List.of(values);
    }
    if (values.size() < source.levels()) {
      return List.of(PartitionKey.of());
    }
    return IntStream.range(0, Math.max(1, buckets))
        .mapToObj(bucket -> synthetic(values.levels(), bucket))
        .toList();
  }

  /** The item as the application would write it. */
  public JsonObject prepare(JsonObject item) {
    return isSynthetic() ? Edits.with(item, SYNTHETIC_PATH, keyOf(item).levels().get(0)) : item;
  }

  /**
   * The keys and prefixes that a query can touch, once the application adds what it can compute.
   */
  public KeyScope scopeOf(BoundQuery query) {
    KeyScope own = query.keys(source);
    List<PartitionKey> keys =
        own.keys().stream().flatMap(values -> keysOf(values).stream()).distinct().toList();
    return new KeyScope(definition(), keys, own.reason());
  }

  /** The paths by which a read or a delete knows its item; empty for other actions. */
  public static Optional<List<PropertyPath>> knownBy(Action action) {
    if (action instanceof Action.Read read) {
      return Optional.of(read.known());
    }
    return action instanceof Action.Delete delete ? Optional.of(delete.known()) : Optional.empty();
  }

  /** Whether an action runs a query: a point operation needs the id and the whole key. */
  public boolean needsQuery(Action action) {
    return knownBy(action)
        .map(known -> !known.contains(PropertyPath.ID) || !known.containsAll(needs()))
        .orElse(action instanceof Action.Query);
  }

  @Override
  public String toString() {
    if (joined) {
      return source.paths().stream().map(PropertyPath::toString).collect(Collectors.joining("+"));
    }
    return buckets == 0 ? source.toString() : source + "%" + buckets;
  }
}
