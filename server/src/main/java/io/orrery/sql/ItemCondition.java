package io.orrery.sql;

import io.orrery.model.Failure;
import io.orrery.model.JsonValue;
import io.orrery.sql.function.QueryContext;

/** The condition of a patch, such as {@code FROM t WHERE t.stock > 0}. */
public final class ItemCondition {
  private final BoundQuery query;

  private ItemCondition(BoundQuery query) {
    this.query = query;
  }

  public static ItemCondition parse(String text) {
    BoundQuery query = BoundQuery.of(SqlQuery.of("SELECT 1 " + text));
    if (!query.isStreamable() || query.isGrouped() || query.isOrdered()) {
      throw Failure.BAD_REQUEST.because("A condition must have the form FROM c WHERE ...");
    }
    return new ItemCondition(query);
  }

  public boolean matches(JsonValue item, QueryContext context) {
    return !query.start(context).forEachRow(item, row -> false);
  }
}
