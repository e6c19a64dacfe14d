package io.orrery.sql.analysis;

import io.orrery.model.JsonOrder;
import io.orrery.model.JsonValue;
import io.orrery.sql.binding.ItemPath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Builds filters in their simplest form. */
final class Filters {
  private Filters() {}

  static ItemFilter anyOf(ItemPath path, Collection<JsonValue> values) {
    return values.isEmpty()
        ? new ItemFilter.Nothing()
        : new ItemFilter.AnyOf(path, Collections.unmodifiableSet(new LinkedHashSet<>(values)));
  }

  /** Joins the ranges on one single-valued path, so that an index seeks once. */
  static ItemFilter and(List<ItemFilter> filters) {
    List<ItemFilter> operands = new ArrayList<>();
    Map<ItemPath, ItemFilter.Range> ranges = new LinkedHashMap<>();
    for (ItemFilter filter : flatten(filters, ItemFilter.And.class)) {
      if (filter instanceof ItemFilter.Range range && range.path().isSingle()) {
        if (ranges.getOrDefault(range.path(), range).type() != range.type()) {
          return new ItemFilter.Nothing();
        }
        ranges.merge(range.path(), range, Filters::overlap);
      } else if (filter instanceof ItemFilter.Nothing) {
        return filter;
      } else if (!(filter instanceof ItemFilter.Everything)) {
        operands.add(filter);
      }
    }
    operands.addAll(ranges.values());
    return operands.size() > 1
        ? new ItemFilter.And(List.copyOf(operands))
        : operands.stream().findAny().orElse(new ItemFilter.Everything());
  }

  /** Joins the equalities on one path. */
  static ItemFilter or(List<ItemFilter> filters) {
    List<ItemFilter> operands = new ArrayList<>();
    Map<ItemPath, List<JsonValue>> equalities = new LinkedHashMap<>();
    for (ItemFilter filter : flatten(filters, ItemFilter.Or.class)) {
      if (filter instanceof ItemFilter.AnyOf anyOf) {
        equalities.computeIfAbsent(anyOf.path(), path -> new ArrayList<>()).addAll(anyOf.values());
      } else if (filter instanceof ItemFilter.Everything) {
        return filter;
      } else if (!(filter instanceof ItemFilter.Nothing)) {
        operands.add(filter);
      }
    }
    equalities.forEach((path, values) -> operands.add(anyOf(path, values)));
    return operands.size() > 1
        ? new ItemFilter.Or(List.copyOf(operands))
        : operands.stream().findAny().orElse(new ItemFilter.Nothing());
  }

  private static List<ItemFilter> flatten(List<ItemFilter> filters, Class<?> kind) {
    List<ItemFilter> flat = new ArrayList<>();
    for (ItemFilter filter : filters) {
      flat.addAll(kind.isInstance(filter) ? filter.operands() : List.of(filter));
    }
    return flat;
  }

  private static ItemFilter.Range overlap(ItemFilter.Range first, ItemFilter.Range second) {
    ItemFilter.Range low =
        isTighter(first.low(), first.includesLow(), second.low(), 1) ? first : second;
    ItemFilter.Range high =
        isTighter(first.high(), first.includesHigh(), second.high(), -1) ? first : second;
    return new ItemFilter.Range(
        first.path(), first.type(), low.low(), low.includesLow(), high.high(), high.includesHigh());
  }

  private static boolean isTighter(
      JsonValue bound, boolean included, JsonValue other, int inwards) {
    if (!bound.isDefined() || !other.isDefined()) {
      return bound.isDefined();
    }
    int order = inwards * JsonOrder.compare(bound, other);
    return order > 0 || (order == 0 && !included);
  }
}
