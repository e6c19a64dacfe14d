package io.orrery.sql.analysis;

import io.orrery.model.JsonValue;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An ORDER BY on a score that an index can compute, exactly as the query itself would. */
public sealed interface ScoreSort permits VectorSort, TextSort {
  static Optional<ScoreSort> of(Expr key, Bindings bindings, Map<String, JsonValue> parameters) {
    if (!Scores.isSortKey(key)) {
      return Optional.empty();
    }
    List<JsonValue> constants =
        key.operands().stream()
            .filter(bindings::isConstant)
            .map(operand -> Program.constant(operand, bindings, parameters))
            .toList();
    if (constants.size() != key.operands().size() - 1) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        key.calls(Scores.BM25)
            ? TextSort.of(bindings.site(key), constants)
            : VectorSort.of(key, bindings.site(key), constants));
  }

  /** The sort key of an item. */
  JsonValue keyOf(JsonValue item);
}
