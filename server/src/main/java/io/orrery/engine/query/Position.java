package io.orrery.engine.query;

import io.orrery.index.Hit;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import java.util.Comparator;
import java.util.List;

/**
 * A place among a query's rows. It names no range and no offset, so it outlives splits and merges.
 *
 * @param keys the ORDER BY values, if any
 * @param number the item's creation number
 * @param row the row within the item
 */
public record Position(List<JsonValue> keys, long number, int row) {
  /** The place before, or after, all the rows that have these ORDER BY values. */
  public static Position beside(List<JsonValue> keys, boolean descending, boolean after) {
    return new Position(keys, descending == after ? 0 : Long.MAX_VALUE, 0);
  }

  /** Ties go by creation, newest first under DESC: the SDKs drop repeated rows by that rule. */
  static Comparator<Position> orderOf(BoundQuery query) {
    Comparator<Position> byCreation = Comparator.comparingLong(Position::number);
    if (!query.isOrdered()) {
      return byCreation.thenComparingInt(Position::row);
    }
    return Comparator.comparing(Position::keys, query::compareSortKeys)
        .thenComparing(query.sortDirections().get(0) ? byCreation.reversed() : byCreation)
        .thenComparingInt(Position::row);
  }

  /** The same place among an index's hits, which are sorted by the first key alone. */
  Hit asHit() {
    return new Hit(number, new byte[0], keys.get(0));
  }

  Position atRow(int newRow) {
    return new Position(keys, number, newRow);
  }
}
