package io.orrery.sql.eval;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonValue;
import java.util.List;
import java.util.function.Predicate;

/**
 * The FROM, JOIN and WHERE clauses: nested loops that set the variables of each row in the frame.
 * Every sink returns whether to go on, and every loop whether it came to its end.
 *
 * @param wanted the value of the WHERE clause that keeps a row
 * @param stepsPerRow what a row costs, which grows with the size of the query
 */
record Rows(List<Source> sources, Evaluator where, JsonBoolean wanted, int stepsPerRow) {
  interface Input {
    boolean forEach(Frame frame, Predicate<JsonValue> sink);
  }

  record Source(Input input, int slot, boolean iterates) {}

  boolean forEach(Frame frame, Predicate<Frame> sink) {
    return scan(0, frame, sink);
  }

  private boolean scan(int level, Frame frame, Predicate<Frame> sink) {
    frame.environment.spendSteps(stepsPerRow);
    if (level == sources.size()) {
      return where.evaluate(frame) != wanted || sink.test(frame);
    }
    return sources.get(level).input().forEach(frame, value -> enter(level, value, frame, sink));
  }

  private boolean enter(int level, JsonValue value, Frame frame, Predicate<Frame> sink) {
    Source source = sources.get(level);
    if (!source.iterates()) {
      frame.slots[source.slot()] = value;
      return !value.isDefined() || scan(level + 1, frame, sink);
    }
    if (value instanceof JsonArray array) {
      for (JsonValue element : array.elements()) {
        frame.slots[source.slot()] = element;
        if (!scan(level + 1, frame, sink)) {
          return false;
        }
      }
    }
    return true;
  }
}
