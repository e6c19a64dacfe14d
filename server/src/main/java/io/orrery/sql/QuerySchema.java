package io.orrery.sql;

import io.orrery.model.JsonObject;
import io.orrery.model.search.SearchPolicy;

/** The parts of a container's definition that give a query its meaning. */
public record QuerySchema(ComputedProperties computed, SearchPolicy search) {
  public static final QuerySchema DEFAULT =
      new QuerySchema(ComputedProperties.NONE, SearchPolicy.DEFAULT);

  public static QuerySchema of(JsonObject container) {
    return new QuerySchema(
        ComputedProperties.parse(container.objects("computedProperties")),
        SearchPolicy.of(container));
  }
}
