package io.orrery.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an indexing policy says about one place in an item. Walk it beside the item, with {@link
 * #property} and {@link #element}. The deepest rule wins, and {@code /?} beats {@code /*}.
 */
public final class IndexedPaths {
  public static final IndexedPaths ALL = new IndexedPaths(true, true, Map.of(), null);
  public static final IndexedPaths NONE = new IndexedPaths(false, false, Map.of(), null);

  private final boolean scalar;
  private final boolean subtree;
  private final Map<String, IndexedPaths> properties;
  private final @Nullable IndexedPaths element;

  private IndexedPaths(
      boolean scalar,
      boolean subtree,
      Map<String, IndexedPaths> properties,
      @Nullable IndexedPaths element) {
    this.scalar = scalar;
    this.subtree = subtree;
    this.properties = properties;
    this.element = element;
  }

  static IndexedPaths of(List<String> included, List<String> excluded) {
    var root = new Rules();
    included.forEach(path -> root.add(path, true));
    excluded.forEach(path -> root.add(path, false));
    if (root.subtree == null) {
      throw Failure.BAD_REQUEST.because(
          "The indexing policy must have the path /* in includedPaths or in excludedPaths.");
    }
    root.property("id").scalar = true;
    root.property("_ts").scalar = true;
    return root.resolve(false);
  }

  public IndexedPaths property(String name) {
    return properties.getOrDefault(name, inherited());
  }

  /** The rules for any element of an array here. */
  public IndexedPaths element() {
    return element == null ? inherited() : element;
  }

  public IndexedPaths at(PropertyPath path) {
    IndexedPaths place = this;
    for (String name : path.names()) {
      place = place.property(name);
    }
    return place;
  }

  /** Whether a string, number, boolean or null here is indexed. */
  public boolean indexesScalar() {
    return scalar;
  }

  /** Whether an array or object here is indexed, apart from what deeper rules say. */
  public boolean indexesSubtree() {
    return subtree;
  }

  private IndexedPaths inherited() {
    return subtree ? ALL : NONE;
  }

  /** The rules as written, before each place has inherited from those above it. */
  private static final class Rules {
    private final Map<String, Rules> properties = new HashMap<>();
    private @Nullable Rules element;
    private @Nullable Boolean scalar;
    private @Nullable Boolean subtree;

    void add(String path, boolean include) {
      List<PropertyPath.Segment> segments = PropertyPath.segments(path.equals("/") ? "/*" : path);
      if (segments.size() > Limits.ITEM_DEPTH + 1) {
        throw invalid(path, "it is deeper than any item");
      }
      Rules place = this;
      for (PropertyPath.Segment segment : segments.subList(0, segments.size() - 1)) {
        if (segment.isSymbol("*") || segment.isSymbol("?")) {
          throw invalid(path, "a wildcard can only come last");
        }
        place = segment.isSymbol("[]") ? place.element() : place.property(segment.name());
      }
      PropertyPath.Segment last = segments.get(segments.size() - 1);
      if (last.isSymbol("?")) {
        place.scalar = agree(place.scalar, include, path);
      } else if (last.isSymbol("*")) {
        place.subtree = agree(place.subtree, include, path);
      } else {
        throw invalid(path, "it must end in /? for a scalar or /* for a subtree");
      }
    }

    private static boolean agree(@Nullable Boolean earlier, boolean include, String path) {
      if (earlier != null && earlier != include) {
        throw invalid(path, "it is both included and excluded");
      }
      return include;
    }

    private static RequestException invalid(String path, String reason) {
      return Failure.BAD_REQUEST.because("The indexing path '%s' is not valid: %s.", path, reason);
    }

    Rules property(String name) {
      return properties.computeIfAbsent(name, unused -> new Rules());
    }

    Rules element() {
      if (element == null) {
        element = new Rules();
      }
      return element;
    }

    IndexedPaths resolve(boolean inherited) {
      boolean below = subtree == null ? inherited : subtree;
      Map<String, IndexedPaths> resolved = new HashMap<>();
      properties.forEach((name, rules) -> resolved.put(name, rules.resolve(below)));
      return new IndexedPaths(
          scalar == null ? below : scalar,
          below,
          resolved,
          element == null ? null : element.resolve(below));
    }
  }
}
