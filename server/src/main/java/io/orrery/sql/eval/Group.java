package io.orrery.sql.eval;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonValue;
import io.orrery.sql.function.Accumulator;
import java.util.List;

/** The rows that share their GROUP BY keys, as far as the aggregates have seen them. */
public final class Group {
  private final List<JsonValue> keys;
  private final List<Accumulator> accumulators;

  Group(List<JsonValue> keys, List<Accumulator> accumulators) {
    this.keys = keys;
    this.accumulators = accumulators;
  }

  public List<JsonValue> keys() {
    return keys;
  }

  /** One aggregate's state, to be fed from a column in place of rows. */
  public Accumulator accumulator(int index) {
    return accumulators.get(index);
  }

  /** The aggregates' state, without the keys. */
  public JsonValue save() {
    return JsonArray.copyOf(accumulators.stream().map(Accumulator::save).toList());
  }

  /** Adds what another group of the same query saved. Merging into a new group restores it. */
  public void merge(JsonValue saved) {
    for (int i = 0; i < accumulators.size(); i++) {
      accumulators.get(i).merge(saved.get(i));
    }
  }
}
