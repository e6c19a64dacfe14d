package io.orrery.sql.eval;

import io.orrery.model.JsonValue;

/** A compiled expression. */
interface Evaluator {
  JsonValue evaluate(Frame frame);

  static JsonValue[] evaluateAll(Evaluator[] evaluators, Frame frame) {
    var values = new JsonValue[evaluators.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators[i].evaluate(frame);
    }
    return values;
  }
}
