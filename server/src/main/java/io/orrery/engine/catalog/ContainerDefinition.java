package io.orrery.engine.catalog;

import io.orrery.engine.format.StoredItem;
import io.orrery.model.Failure;
import io.orrery.model.FeedRetention;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import io.orrery.model.UniqueKeyPolicy;
import io.orrery.partition.KeyDefinition;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.QuerySchema;
import io.orrery.sql.SqlQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A container as its user defined it, checked.
 *
 * @param defaultTtl seconds; -1 if only items with their own expire; 0 if nothing does
 * @param json the definition as clients read it back, with Azure's defaults filled in
 */
public record ContainerDefinition(
    String name,
    KeyDefinition key,
    IndexingPolicy indexing,
    int defaultTtl,
    UniqueKeyPolicy uniqueKeys,
    FeedRetention retention,
    QuerySchema schema,
    @Nullable SecondaryIndex secondaryIndex,
    JsonObject json) {

  /** What the server adds when it shows a container, and clients send back with a replace. */
  private static final List<String> SERVER_PROPERTIES =
      List.of(
          "_docs",
          "_sprocs",
          "_triggers",
          "_udfs",
          "_conflicts",
          "statistics",
          "materializedViews");

  /** The key that Azure shows for a container that was made without one. */
  private static final JsonObject SYSTEM_KEY =
      JsonObject.builder()
          .put("paths", JsonArray.ofStrings(List.of("/_partitionKey")))
          .put("systemKey", true)
          .build();

  private static final JsonObject DEFAULT_GEOSPATIAL =
      JsonObject.of("type", new JsonString("Geography"));

  public static ContainerDefinition parse(JsonObject given) {
    String name = Names.of(given);
    JsonObject keyJson = given.object("partitionKey").orElse(SYSTEM_KEY);
    KeyDefinition key = KeyDefinition.fromJson(keyJson);
    key.paths().forEach(ContainerDefinition::checkNotSystemProperty);
    IndexingPolicy indexing =
        given.object("indexingPolicy").map(IndexingPolicy::parse).orElse(IndexingPolicy.DEFAULT);
    JsonObject.Builder json = SystemProperties.strip(given).toBuilder();
    SERVER_PROPERTIES.forEach(json::remove);
    json.put("indexingPolicy", indexing.json())
        .put("partitionKey", withKind(keyJson, key))
        .put("conflictResolutionPolicy", ConflictPolicy.of(given))
        .put("geospatialConfig", given.object("geospatialConfig").orElse(DEFAULT_GEOSPATIAL));
    SecondaryIndex index = SecondaryIndex.of(given);
    var definition =
        new ContainerDefinition(
            name,
            key,
            indexing,
            defaultTtl(given, indexing),
            UniqueKeyPolicy.of(given),
            FeedRetention.of(given),
            QuerySchema.of(given),
            index,
            json.build());
    if (index != null) {
      index.checkFits(definition);
    }
    return definition;
  }

  private static void checkNotSystemProperty(PropertyPath path) {
    if (SystemProperties.NAMES.contains(path.names().get(0))) {
      throw Failure.BAD_REQUEST.because("The system property %s cannot be a partition key.", path);
    }
  }

  /** SDKs need the kind, and take a missing version for 1. The paths stay as they were written. */
  private static JsonObject withKind(JsonObject given, KeyDefinition key) {
    JsonObject full = key.toJson();
    boolean versionGoesWithoutSaying =
        !given.get("version").isDefined() && full.integer("version").orElseThrow() == 1;
    JsonObject.Builder json = given.toBuilder().putAll(full).put("paths", given.get("paths"));
    return (versionGoesWithoutSaying ? json.remove("version") : json).build();
  }

  private static int defaultTtl(JsonObject given, IndexingPolicy indexing) {
    if (given.integer("defaultTtl").isEmpty()) {
      return 0;
    }
    long seconds = given.integer("defaultTtl").orElseThrow();
    if (!isValidTtl(seconds)) {
      throw Failure.BAD_REQUEST.because("defaultTtl must be -1 or a positive number of seconds.");
    }
    if (!indexing.enabled()) {
      throw Failure.BAD_REQUEST.because("defaultTtl cannot be used with indexingMode none.");
    }
    return (int) seconds;
  }

  public static boolean isValidTtl(long seconds) {
    return seconds == -1 || (seconds > 0 && seconds <= Integer.MAX_VALUE);
  }

  /** The definition that a replace asks for, unless it changes what cannot be changed. */
  public ContainerDefinition replacedBy(JsonObject given) {
    JsonObject currentKey = json.object("partitionKey").orElseThrow();
    JsonObject givenKey = given.object("partitionKey").orElse(JsonObject.EMPTY);
    JsonObject askedKey = currentKey.toBuilder().putAll(givenKey).build();
    if (!askedKey.get("paths").equals(currentKey.get("paths"))
        || !KeyDefinition.fromJson(askedKey).equals(key)) {
      throw Failure.BAD_REQUEST.because(
          "The partition key of a container cannot be changed or given more levels. Copy the"
              + " items to a new container: orrery copy DB/%s DB/NEW --partition-key PATHS",
          name);
    }
    JsonObject asked = SecondaryIndex.keptIn(given, this);
    ContainerDefinition next = parse(asked.toBuilder().put("partitionKey", currentKey).build());
    if (!next.name.equals(name)) {
      throw Failure.BAD_REQUEST.because("A container cannot be renamed.");
    }
    if (!next.encryptedPaths().equals(encryptedPaths())) {
      throw Failure.BAD_REQUEST.because(
          "clientEncryptionPolicy is fixed when a container is created.");
    }
    uniqueKeys.checkUnchanged(next.uniqueKeys);
    schema.search().checkReplacement(next.schema.search());
    return next;
  }

  private JsonValue encryptedPaths() {
    return json.get("clientEncryptionPolicy").get("includedPaths");
  }

  /** Whether the container was made without a key, so that requests need give none. */
  public boolean hasSystemKey() {
    return json.get("partitionKey").get("systemKey").isTrue();
  }

  /** A query on this container, with its computed properties and search policies. */
  public BoundQuery bind(SqlQuery query) {
    return BoundQuery.of(query, schema);
  }

  public boolean itemsCanExpire() {
    return defaultTtl != 0;
  }

  public boolean hasExpired(StoredItem item, long nowSeconds) {
    if (!itemsCanExpire()) {
      return false;
    }
    int ttl = item.ownTtl() != 0 ? item.ownTtl() : defaultTtl;
    return ttl > 0 && item.stamp().seconds() + ttl <= nowSeconds;
  }
}
