package io.orrery.engine.query;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.model.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An item that may have rows in the result.
 *
 * @param stored the item, if the source had it at hand
 * @param isOneRow whether only the position's row comes here in the order, and not all the item's
 */
record Candidate(
    Position position, ItemAddress address, @Nullable StoredItem stored, boolean isOneRow) {

  static Candidate of(long number, ItemAddress address, @Nullable StoredItem stored) {
    return new Candidate(new Position(List.of(), number, 0), address, stored, false);
  }

  Candidate sortedBy(JsonValue key) {
    return new Candidate(new Position(List.of(key), position.number(), 0), address, stored, false);
  }
}
