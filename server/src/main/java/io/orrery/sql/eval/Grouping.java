package io.orrery.sql.eval;

import io.orrery.model.JsonValue;
import io.orrery.sql.function.Aggregate;
import java.util.List;

/**
 * GROUP BY and the aggregates. The select list finds the keys, then the results, from a slot on.
 */
record Grouping(
    Evaluator[] keys, List<Aggregate> aggregates, Evaluator[] arguments, int firstSlot) {
  List<JsonValue> keysOf(Frame row) {
    return List.of(Evaluator.evaluateAll(keys, row));
  }

  Group newGroup(List<JsonValue> values) {
    return new Group(values, aggregates.stream().map(Aggregate::newAccumulator).toList());
  }

  void add(Frame row, Group group) {
    for (int i = 0; i < arguments.length; i++) {
      group.accumulator(i).add(arguments[i].evaluate(row));
    }
  }

  void expose(Group group, Frame frame) {
    for (int i = 0; i < keys.length; i++) {
      frame.slots[firstSlot + i] = group.keys().get(i);
    }
    for (int i = 0; i < arguments.length; i++) {
      frame.slots[firstSlot + keys.length + i] = group.accumulator(i).result();
    }
  }
}
