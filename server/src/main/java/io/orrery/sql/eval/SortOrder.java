package io.orrery.sql.eval;

import io.orrery.model.JsonOrder;
import io.orrery.model.JsonValue;
import java.util.Comparator;
import java.util.List;

/** Compares two rows' {@link Row#sortKeys}, each in its direction. */
public record SortOrder(List<Boolean> descending) implements Comparator<List<JsonValue>> {
  static final SortOrder NONE = new SortOrder(List.of());

  @Override
  public int compare(List<JsonValue> left, List<JsonValue> right) {
    for (int i = 0; i < left.size(); i++) {
      int order = JsonOrder.compare(left.get(i), right.get(i));
      if (order != 0) {
        return descending.get(i) ? -order : order;
      }
    }
    return 0;
  }
}
