package io.orrery.sql.analysis;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.IndexedPaths;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonType;
import io.orrery.model.JsonValue;
import io.orrery.model.search.TextField;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.function.Operators;
import io.orrery.sql.syntax.Operator;
import io.orrery.sql.text.SearchTerm;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a test of one path against constants into a filter, if the path is indexed.
 *
 * @param forKeys whether the filter will only pick partitions, and so may hold what no index serves
 */
record Terms(IndexedPaths indexed, boolean forKeys) {
  private static final List<JsonValue> KEYWORDS =
      List.of(JsonNull.NULL, JsonBoolean.FALSE, JsonBoolean.TRUE);

  /** A test of one element says that the item has such an element, and no more. */
  private Loads term(ItemPath path, ItemFilter filter) {
    return path.isRoot() || !path.in(indexed).indexesScalar()
        ? Loads.UNKNOWN
        : new Loads(filter, path.isSingle());
  }

  Loads defined(ItemPath path) {
    return path.isRoot()
        ? new Loads(new ItemFilter.Everything(), true)
        : term(path, new ItemFilter.Defined(path));
  }

  /** The items that an exact filter leaves out. */
  static Loads not(Loads loads) {
    if (!loads.exact()) {
      return Loads.UNKNOWN;
    }
    boolean everything = loads.filter() instanceof ItemFilter.Everything;
    return new Loads(
        everything ? new ItemFilter.Nothing() : new ItemFilter.Not(loads.filter()), true);
  }

  Loads anyOf(ItemPath path, List<JsonValue> candidates) {
    List<JsonValue> values = candidates.stream().filter(Terms::isStorable).toList();
    return forKeys || values.stream().allMatch(JsonValue::isPrimitive)
        ? term(path, Filters.anyOf(path, values))
        : defined(path).inexact();
  }

  Loads noneOf(ItemPath path, List<JsonValue> candidates) {
    return Loads.combine(true, List.of(defined(path), not(anyOf(path, candidates))));
  }

  /** ARRAY_CONTAINS, which asks about all the elements at once and so can be exact. */
  Loads containsAnyOf(ItemPath array, List<JsonValue> candidates) {
    ItemFilter filter = anyOf(array.element(), candidates).filter();
    return new Loads(filter, array.isSingle() && filter instanceof ItemFilter.AnyOf);
  }

  /**
   * A keyword or phrase at a path with a full-text index, which keeps words but not their order.
   */
  static Loads words(TextField field, JsonValue sought) {
    SearchTerm term = SearchTerm.of(sought, field.language());
    if (term == null || term.words().isEmpty()) {
      return new Loads(new ItemFilter.Nothing(), true);
    }
    return term.edits() > 0
        ? Loads.UNKNOWN
        : new Loads(new ItemFilter.HasWords(field, term.words()), term.isSimple());
  }

  Loads prefix(ItemPath path, String prefix) {
    return term(path, new ItemFilter.Prefix(path, prefix));
  }

  Loads ofType(ItemPath path, JsonType type) {
    return switch (type) {
      case NULL -> anyOf(path, KEYWORDS.subList(0, 1));
      case BOOLEAN -> anyOf(path, KEYWORDS.subList(1, 3));
      case NUMBER, STRING ->
          term(path, new ItemFilter.Range(path, type, UNDEFINED, false, UNDEFINED, false));
      default -> Loads.combine(true, List.of(defined(path), not(primitive(path)))).inexact();
    };
  }

  private Loads primitive(ItemPath path) {
    return Loads.combine(
        false,
        List.of(
            anyOf(path, KEYWORDS), ofType(path, JsonType.NUMBER), ofType(path, JsonType.STRING)));
  }

  Loads compare(ItemPath path, Operator operator, JsonValue value) {
    if (operator == Operator.EQUAL || !value.isDefined()) {
      return anyOf(path, List.of(value));
    }
    if (operator == Operator.NOT_EQUAL && value == JsonNull.NULL) {
      return noneOf(path, List.of(value));
    }
    if (!value.isPrimitive() || !isStorable(value)) {
      return defined(path).inexact();
    }
    List<JsonValue> keywords =
        KEYWORDS.stream().filter(one -> Operators.compare(operator, one, value).isTrue()).toList();
    List<ItemFilter> parts = new ArrayList<>(List.of(Filters.anyOf(path, keywords)));
    if (!KEYWORDS.contains(value)) {
      if (operator != Operator.GREATER && operator != Operator.AT_LEAST) {
        boolean included = operator == Operator.AT_MOST;
        parts.add(new ItemFilter.Range(path, value.type(), UNDEFINED, false, value, included));
      }
      if (operator != Operator.LESS && operator != Operator.AT_MOST) {
        boolean included = operator == Operator.AT_LEAST;
        parts.add(new ItemFilter.Range(path, value.type(), value, included, UNDEFINED, false));
      }
    }
    return term(path, Filters.or(parts));
  }

  private static boolean isStorable(JsonValue value) {
    return value instanceof JsonNumber number ? Double.isFinite(number.value()) : value.isDefined();
  }
}
