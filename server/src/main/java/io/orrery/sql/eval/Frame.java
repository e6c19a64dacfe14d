package io.orrery.sql.eval;

import io.orrery.model.JsonValue;
import io.orrery.sql.binding.Variable;
import io.orrery.sql.function.Environment;
import io.orrery.sql.function.QueryContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The state of one run of a query. */
final class Frame {
  /** The item, the variables, the current group, and constants once they have been computed. */
  final JsonValue[] slots;

  final Map<String, JsonValue> parameters;
  final Environment environment;

  /** The constant lists of IN, by the slot that was set aside for each. */
  final Map<Integer, Set<JsonValue>> sets = new HashMap<>();

  Frame(int slotCount, Map<String, JsonValue> parameters, QueryContext context) {
    this.slots = new JsonValue[slotCount];
    this.parameters = parameters;
    this.environment = new Environment(context);
  }

  void moveTo(JsonValue item) {
    slots[Variable.ITEM.slot()] = item;
    environment.refill();
  }
}
