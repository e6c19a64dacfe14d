package io.orrery.sql.analysis;

import static java.util.Objects.requireNonNull;

import io.orrery.model.Failure;
import io.orrery.model.IndexedPaths;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.IndexingPolicy.SortPath;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import java.util.ArrayList;
import java.util.List;

/** Relates an ORDER BY to the indexes that Azure would sort with. */
public final class OrderByCheck {
  private OrderByCheck() {}

  /** The keys, if each is a stored property of the item; otherwise none. */
  public static List<SortPath> storedPaths(Select select, Bindings bindings) {
    List<SortPath> paths = new ArrayList<>();
    for (Select.SortKey key : select.sortKeys()) {
      bindings
          .storedProperty(key.expr())
          .ifPresent(path -> paths.add(new SortPath(path, key.descending())));
    }
    return paths.size() == select.sortKeys().size() ? paths : List.of();
  }

  public static void check(Select select, Bindings bindings, IndexingPolicy policy) {
    if (Scores.isSortKey(select.sortKeys().get(0).expr())) {
      return;
    }
    if (select.sortKeys().size() == 1) {
      checkSingle(select.sortKeys().get(0).expr(), bindings, policy);
      return;
    }
    List<SortPath> order = new ArrayList<>();
    for (Select.SortKey key : select.sortKeys()) {
      ItemPath path = pathOf(key.expr(), bindings);
      if (!path.isSingle() || path.isRoot()) {
        throw Failure.BAD_REQUEST.because(
            "An ORDER BY with several keys can use only properties that are outside arrays.");
      }
      order.add(new SortPath(path.leadingProperties(), key.descending()));
    }
    if (!policy.enabled() || policy.composites().stream().noneMatch(index -> index.serves(order))) {
      throw Failure.BAD_REQUEST.because(
          "The order by query does not have a corresponding composite index that it can be served"
              + " from. Add %s to compositeIndexes in the indexing policy.",
          JsonArray.copyOf(order.stream().map(OrderByCheck::toJson).toList()));
    }
  }

  private static void checkSingle(Expr key, Bindings bindings, IndexingPolicy policy) {
    ItemPath path = pathOf(key, bindings);
    IndexedPaths place = path.in(policy.paths());
    // A wildcard does not reach a computed property, which must be included by name.
    boolean byWildcard = bindings.computed(key) != null && place.equals(IndexedPaths.ALL);
    if (!place.indexesScalar() || byWildcard) {
      throw Failure.BAD_REQUEST.because(
          "Order-by item requires a range index to be defined on the corresponding index path. Add"
              + " %s to includedPaths in the indexing policy.",
          JsonObject.of("path", new JsonString(path + "/?")));
    }
  }

  private static ItemPath pathOf(Expr key, Bindings bindings) {
    Bindings.Computed computed = bindings.computed(key);
    return computed == null
        ? requireNonNull(bindings.pathOf(key))
        : ItemPath.ROOT.property(computed.name());
  }

  private static JsonObject toJson(SortPath key) {
    return JsonObject.builder()
        .put("path", key.path().toString())
        .put("order", key.descending() ? "descending" : "ascending")
        .build();
  }
}
