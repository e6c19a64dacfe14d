package io.orrery.sql.analysis;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.syntax.Expr;
import java.util.Map;
import java.util.Optional;

/**
 * An aggregate, and where its values could come from without loading items.
 *
 * @param path its argument, if that is a stored property
 * @param constant its argument, if that is the same for every row, as in {@code COUNT(1)}
 * @param text what it counts, if a full-text index can count that
 */
public record AggregateColumn(
    Aggregate aggregate,
    Optional<PropertyPath> path,
    Optional<JsonValue> constant,
    Optional<TextCount> text) {

  public static AggregateColumn of(
      Expr.Call call, Bindings bindings, Map<String, JsonValue> parameters) {
    Aggregate aggregate = Aggregate.of(call).orElseThrow();
    Expr argument = call.operands().get(0);
    if (bindings.isConstant(argument)) {
      JsonValue value = Program.constant(argument, bindings, parameters);
      return new AggregateColumn(aggregate, Optional.empty(), Optional.of(value), Optional.empty());
    }
    if (aggregate == Aggregate.COUNT && bindings.isItem(argument)) {
      return new AggregateColumn(
          aggregate, Optional.empty(), Optional.of(JsonBoolean.TRUE), Optional.empty());
    }
    return new AggregateColumn(
        aggregate,
        bindings.storedProperty(argument),
        Optional.empty(),
        TextCount.of(aggregate, argument, bindings, parameters));
  }
}
