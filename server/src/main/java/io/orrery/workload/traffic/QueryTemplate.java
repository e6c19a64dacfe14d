package io.orrery.workload.traffic;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.Failure;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonOrder;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.binding.ItemPath;
import io.orrery.workload.Action;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query whose parameters take their values from the paths that they are compared with. */
public final class QueryTemplate {
  /** The rows in a page of results, as the SDKs ask by default. */
  public static final int PAGE_ROWS = 100;

  private static final int LIST_LENGTH = 3;

  private final SqlQuery query;
  private final List<ParameterUse> uses = new ArrayList<>();

  private QueryTemplate(SqlQuery query) {
    this.query = query;
    ParameterUse.in(query)
        .forEach(
            (name, use) -> {
              if (!query.parameters().containsKey(name)) {
                uses.add(use.orElseThrow(() -> needsValue(name)));
              }
            });
  }

  private RequestException needsValue(String name) {
    return Failure.BAD_REQUEST.because(
        "%s is not compared with a path in the query \"%s\". Give it a value in the workload, as in"
            + " parameters: {%s: 10}.",
        name, query.text(), name.substring(1));
  }

  /** The query that an action runs, or that finds its item when the key is not known. */
  static Optional<QueryTemplate> of(Action action) {
    if (action instanceof Action.Query given) {
      return Optional.of(new QueryTemplate(given.query()));
    }
    return Keying.knownBy(action).map(known -> new QueryTemplate(lookUp(known)));
  }

  /** The parameters of a query that the data cannot supply, with the values that it came with. */
  public static SqlQuery withoutDrawnValues(SqlQuery query) {
    Map<String, JsonValue> kept = new LinkedHashMap<>();
    ParameterUse.in(query)
        .forEach(
            (name, use) -> {
              if (use.isEmpty()) {
                kept.put(name, query.parameters().getOrDefault(name, JsonNull.NULL));
              }
            });
    return new SqlQuery(query.text(), kept);
  }

  private static SqlQuery lookUp(List<PropertyPath> known) {
    return SqlQuery.of(
        IntStream.range(0, known.size())
            .mapToObj(index -> reference("c", known.get(index)) + " = @known" + index)
            .collect(Collectors.joining(" AND ", "SELECT * FROM c WHERE ", "")));
  }

  /** A path as a query writes it. */
  public static String reference(String alias, PropertyPath path) {
    return path.names().stream()
        .map(name -> "[" + new JsonString(name) + "]")
        .collect(Collectors.joining("", alias, ""));
  }

  public List<ParameterUse> uses() {
    return uses;
  }

  /** The paths that the query fixes with = or IN, when it is about this item. */
  public List<PropertyPath> fixedPaths(JsonObject item) {
    return fixedPaths(about(item, () -> item).loads(IndexingPolicy.DEFAULT).filter());
  }

  public static List<PropertyPath> fixedPaths(ItemFilter filter) {
    return equalities(filter).stream().map(term -> term.path().leadingProperties()).toList();
  }

  /** The terms, outside arrays, that every item that matches a filter must equal. */
  public static List<ItemFilter.AnyOf> equalities(ItemFilter filter) {
    if (filter instanceof ItemFilter.And and) {
      return and.operands().stream().flatMap(operand -> equalities(operand).stream()).toList();
    }
    return filter instanceof ItemFilter.AnyOf term && term.path().isSingle()
        ? List.of(term)
        : List.of();
  }

  /** The paths that supply values. */
  public List<ItemPath> paths() {
    return uses.stream().map(ParameterUse::path).distinct().toList();
  }

  /**
   * The query about one item. Where a path is used again, as in IN or between two bounds, the
   * further values come from other items.
   */
  public BoundQuery about(JsonObject item, Supplier<JsonObject> others) {
    Map<String, JsonValue> values = new LinkedHashMap<>(query.parameters());
    Set<ItemPath> used = new HashSet<>();
    for (ParameterUse use : uses) {
      JsonValue value = valueIn(used.add(use.path()) ? item : others.get(), use);
      if (use.role() == ParameterUse.Role.LIST) {
        Stream<JsonValue> more = Stream.generate(() -> valueIn(others.get(), use));
        value = JsonArray.copyOf(Stream.concat(Stream.of(value), more).limit(LIST_LENGTH).toList());
      }
      values.put(use.name(), value);
    }
    orderBounds(values);
    return BoundQuery.of(new SqlQuery(query.text(), values));
  }

  private void orderBounds(Map<String, JsonValue> values) {
    for (ParameterUse low : uses) {
      for (ParameterUse high : uses) {
        JsonValue from = values.getOrDefault(low.name(), UNDEFINED);
        JsonValue to = values.getOrDefault(high.name(), UNDEFINED);
        if (low.role() == ParameterUse.Role.LOWER_BOUND
            && high.role() == ParameterUse.Role.UPPER_BOUND
            && low.path().equals(high.path())
            && JsonOrder.compare(from, to) > 0) {
          values.put(low.name(), to);
          values.put(high.name(), from);
        }
      }
    }
  }

  /** The value that an item gives a parameter; null if it has none. */
  public static JsonValue valueIn(JsonObject item, ParameterUse use) {
    ItemPath path = use.role() == ParameterUse.Role.ELEMENT ? use.path().element() : use.path();
    List<JsonValue> found = new ArrayList<>(1);
    path.anyMatch(item, value -> !found.add(value));
    // Not always the first element, which would make the early ones seem more popular.
    return found.isEmpty()
        ? JsonNull.NULL
        : found.get(Math.floorMod(item.get("id").hashCode(), found.size()));
  }
}
