package io.orrery.sql.analysis;

import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonValue;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a query loads: the items in scope that match those terms of its filter that the policy
 * indexes. Charges follow from this, whichever way the items are really found.
 *
 * @param exact whether each matching item gives exactly one row, so that counting rows, or
 *     aggregating a column, needs no item
 */
public record Loads(ItemFilter filter, boolean exact) {
  static final Loads UNKNOWN = new Loads(new ItemFilter.Everything(), false);

  public static Loads of(
      Select select, Bindings bindings, Map<String, JsonValue> parameters, IndexingPolicy policy) {
    return new FilterFinder(bindings, parameters, new Terms(policy.paths(), false)).of(select);
  }

  static Loads combine(boolean isAnd, List<Loads> parts) {
    List<ItemFilter> filters = new ArrayList<>();
    boolean exact = true;
    for (Loads part : parts) {
      filters.add(part.filter);
      exact &= part.exact;
    }
    return new Loads(isAnd ? Filters.and(filters) : Filters.or(filters), exact);
  }

  Loads inexact() {
    return new Loads(filter, false);
  }
}
