package io.orrery.model.search;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A container's geospatial, vector and full-text policies, checked against its indexing policy.
 *
 * @param planar whether coordinates are on a plane (Geometry), and not on the Earth (Geography)
 * @param textIndexes the paths that have a full-text index
 */
public record SearchPolicy(
    boolean planar,
    Map<PropertyPath, VectorEmbedding> embeddings,
    Language defaultLanguage,
    Map<PropertyPath, Language> languages,
    Set<PropertyPath> textIndexes) {
  public static final SearchPolicy DEFAULT = of(JsonObject.EMPTY);

  /** Reads a container's definition. */
  public static SearchPolicy of(JsonObject container) {
    JsonObject indexing = section(container, "indexingPolicy");
    JsonObject text = section(container, "fullTextPolicy");
    Map<PropertyPath, JsonObject> vectorPaths =
        byPath(section(container, "vectorEmbeddingPolicy"), "vectorEmbeddings");
    Map<PropertyPath, JsonObject> textPaths = byPath(text, "fullTextPaths");
    Map<PropertyPath, JsonObject> vectorIndexes = byPath(indexing, "vectorIndexes");
    Set<PropertyPath> textIndexes = byPath(indexing, "fullTextIndexes").keySet();
    requireDeclared(vectorIndexes.keySet(), vectorPaths.keySet(), "vectorEmbeddingPolicy");
    requireDeclared(textIndexes, textPaths.keySet(), "fullTextPolicy");

    Map<PropertyPath, VectorEmbedding> embeddings = new HashMap<>();
    vectorPaths.forEach(
        (path, json) ->
            embeddings.put(path, VectorEmbedding.parse(path, json, vectorIndexes.get(path))));
    Language usual = Language.in(text, "defaultLanguage").orElse(Language.ENGLISH);
    Map<PropertyPath, Language> languages = new HashMap<>();
    textPaths.forEach(
        (path, json) -> languages.put(path, Language.in(json, "language").orElse(usual)));
    boolean planar =
        Choices.read(
                section(container, "geospatialConfig"), "type", List.of("Geography", "Geometry"))
            .equals(Optional.of("Geometry"));
    indexing.objects("spatialIndexes").forEach(index -> checkSpatialIndex(index, planar));
    return new SearchPolicy(
        planar, Map.copyOf(embeddings), usual, Map.copyOf(languages), Set.copyOf(textIndexes));
  }

  private static JsonObject section(JsonObject container, String name) {
    return container.object(name).orElse(JsonObject.EMPTY);
  }

  private static Map<PropertyPath, JsonObject> byPath(JsonObject policy, String list) {
    Map<PropertyPath, JsonObject> entries = new HashMap<>();
    for (JsonObject entry : policy.objects(list)) {
      String text = entry.requiredString("path");
      PropertyPath path = PropertyPath.parse(text);
      if (!Collections.disjoint(path.names(), List.of("*", "?", "[]"))) {
        throw Failure.BAD_REQUEST.because(
            "The path '%s' in %s cannot have a wildcard.", text, list);
      }
      if (entries.put(path, entry) != null) {
        throw Failure.BAD_REQUEST.because("The path '%s' is in %s more than once.", text, list);
      }
    }
    return entries;
  }

  private static void requireDeclared(
      Set<PropertyPath> indexed, Set<PropertyPath> declared, String policy) {
    for (PropertyPath path : indexed) {
      if (!declared.contains(path)) {
        throw Failure.BAD_REQUEST.because(
            "The indexing policy names %s, which is not in the container's %s. Add it there.",
            path, policy);
      }
    }
  }

  private static void checkSpatialIndex(JsonObject index, boolean planar) {
    PropertyPath path = PropertyPath.parse(index.requiredString("path"));
    if (planar && index.object("boundingBox").isEmpty()) {
      throw Failure.BAD_REQUEST.because(
          "The spatial index on %s needs a boundingBox, since the container is of type Geometry.",
          path);
    }
  }

  public SearchFields indexedFields() {
    Comparator<PropertyPath> order = Comparator.comparing(PropertyPath::toString);
    return new SearchFields(
        embeddings.keySet().stream()
            .sorted(order)
            .map(embeddings::get)
            .filter(embedding -> embedding.index() != VectorEmbedding.Index.NONE)
            .toList(),
        textIndexes.stream()
            .sorted(order)
            .map(path -> new TextField(path, languageAt(path)))
            .toList());
  }

  public Language languageAt(PropertyPath path) {
    return languages.getOrDefault(path, defaultLanguage);
  }

  /** Refuses a replace of the container that redefines a vector path. Paths may come and go. */
  public void checkReplacement(SearchPolicy next) {
    for (VectorEmbedding embedding : embeddings.values()) {
      if (!embedding.hasSameVectorsAs(next.embeddings.getOrDefault(embedding.path(), embedding))) {
        throw Failure.BAD_REQUEST.because(
            "The vector policy of %s cannot be changed. Remove the path, then add it again.",
            embedding.path());
      }
    }
  }
}
