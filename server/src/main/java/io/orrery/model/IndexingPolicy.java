package io.orrery.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A container's indexing policy, checked. It decides charges, and which queries Azure would refuse.
 *
 * @param json the policy as clients read it back, with Azure's defaults filled in
 */
public record IndexingPolicy(
    boolean enabled, IndexedPaths paths, List<CompositeIndex> composites, JsonObject json) {

  private static final String ETAG_PATH = "/\"_etag\"/?";
  private static final int MAX_PATHS = 1500;
  private static final int MAX_COMPOSITES = 100;
  private static final int MAX_COMPOSITE_PATHS = 8;

  public static final IndexingPolicy DEFAULT = parse(JsonObject.EMPTY);

  /** One path of a composite index or of an ORDER BY. */
  public record SortPath(PropertyPath path, boolean descending) {}

  /** An index over several paths. */
  public record CompositeIndex(List<SortPath> paths) {
    /** Whether it has exactly these paths, with the same directions or all of them reversed. */
    public boolean serves(List<SortPath> order) {
      List<SortPath> reversed =
          order.stream().map(key -> new SortPath(key.path(), !key.descending())).toList();
      return paths.equals(order) || paths.equals(reversed);
    }
  }

  public static IndexingPolicy parse(JsonObject given) {
    String mode = given.string("indexingMode").orElse("consistent").toLowerCase(Locale.ROOT);
    boolean enabled = mode.equals("consistent");
    if (!enabled && !mode.equals("none")) {
      throw Failure.BAD_REQUEST.because("indexingMode must be consistent or none, not '%s'.", mode);
    }
    List<String> included = pathsIn(given, "includedPaths");
    List<String> excluded = pathsIn(given, "excludedPaths");
    if (enabled && included.isEmpty() && excluded.isEmpty()) {
      included.add("/*");
    }
    if (enabled && !included.contains(ETAG_PATH) && !excluded.contains(ETAG_PATH)) {
      excluded.add(ETAG_PATH);
    }
    JsonObject json =
        given.toBuilder()
            .put("indexingMode", mode)
            .put("automatic", given.bool("automatic").orElse(enabled))
            .put("includedPaths", pathObjects(included))
            .put("excludedPaths", pathObjects(excluded))
            .build();
    IndexedPaths paths = enabled ? IndexedPaths.of(included, excluded) : IndexedPaths.NONE;
    return new IndexingPolicy(enabled, paths, compositesIn(given), json);
  }

  public boolean indexes(PropertyPath path) {
    return paths.at(path).indexesScalar();
  }

  private static List<String> pathsIn(JsonObject policy, String list) {
    List<String> paths = new ArrayList<>();
    policy.objects(list).forEach(entry -> paths.add(entry.requiredString("path")));
    if (paths.size() > MAX_PATHS) {
      throw Failure.BAD_REQUEST.because("%s can hold at most %d paths.", list, MAX_PATHS);
    }
    return paths;
  }

  private static JsonArray pathObjects(List<String> paths) {
    return JsonArray.copyOf(
        paths.stream().map(path -> JsonObject.of("path", new JsonString(path))).toList());
  }

  private static List<CompositeIndex> compositesIn(JsonObject policy) {
    List<JsonValue> composites = policy.array("compositeIndexes");
    if (composites.size() > MAX_COMPOSITES) {
      throw Failure.BAD_REQUEST.because(
          "At most %d composite indexes are allowed.", MAX_COMPOSITES);
    }
    return composites.stream().map(IndexingPolicy::composite).toList();
  }

  private static CompositeIndex composite(JsonValue definition) {
    List<JsonObject> entries =
        JsonObject.of("compositeIndexes", definition).objects("compositeIndexes");
    if (entries.size() < 2 || entries.size() > MAX_COMPOSITE_PATHS) {
      throw Failure.BAD_REQUEST.because(
          "A composite index needs from 2 to %d paths.", MAX_COMPOSITE_PATHS);
    }
    return new CompositeIndex(entries.stream().map(IndexingPolicy::sortPath).toList());
  }

  private static SortPath sortPath(JsonObject entry) {
    String path = entry.requiredString("path");
    if (path.endsWith("/?") || path.endsWith("/*")) {
      throw Failure.BAD_REQUEST.because("The composite path '%s' cannot have a wildcard.", path);
    }
    String order = entry.string("order").orElse("ascending").toLowerCase(Locale.ROOT);
    if (!order.equals("ascending") && !order.equals("descending")) {
      throw Failure.BAD_REQUEST.because("order must be ascending or descending, not '%s'.", order);
    }
    return new SortPath(PropertyPath.parse(path), order.equals("descending"));
  }
}
