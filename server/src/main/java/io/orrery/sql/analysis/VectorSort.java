package io.orrery.sql.analysis;

import static io.orrery.model.JsonUndefined.UNDEFINED;
import static java.util.Objects.requireNonNull;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonValue;
import io.orrery.model.search.VectorEmbedding;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.Scores;
import io.orrery.sql.function.VectorOptions;
import io.orrery.sql.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An ORDER BY VectorDistance that a vector index can serve.
 *
 * @param isExact whether the results must be the truly nearest
 * @param isNegated whether the sort key is minus the function's score
 */
public record VectorSort(
    VectorEmbedding embedding,
    JsonArray target,
    VectorOptions options,
    boolean isExact,
    boolean isNegated) {

  public static Optional<VectorSort> of(
      Expr key, Bindings bindings, Map<String, JsonValue> parameters) {
    VectorEmbedding embedding = Scores.comparesVectors(key) ? bindings.site(key).embedding() : null;
    if (embedding == null || embedding.index() == VectorEmbedding.Index.NONE) {
      return Optional.empty();
    }
    List<JsonValue> constants =
        key.operands().stream()
            .filter(bindings::isConstant)
            .map(operand -> Program.constant(operand, bindings, parameters))
            .toList();
    VectorOptions options = options(key, bindings, parameters);
    if (constants.size() != key.operands().size() - 1
        || !(constants.get(0) instanceof JsonArray target)
        || target.size() != embedding.dimensions()
        || options.type() != embedding.type()
        || options.type().vectorOf(target) == null) {
      return Optional.empty();
    }
    boolean isExact =
        embedding.index() == VectorEmbedding.Index.EXACT
            || options.function() != embedding.function()
            || (constants.size() > 1 && constants.get(1).isTrue());
    boolean isNegated = key.calls(Scores.VECTOR_SCORE) && !options.function().higherIsCloser();
    return Optional.of(new VectorSort(embedding, target, options, isExact, isNegated));
  }

  /** The options of a call that {@linkplain Scores#comparesVectors compares vectors}. */
  public static VectorOptions options(
      Expr call, Bindings bindings, Map<String, JsonValue> parameters) {
    List<Expr> operands = call.operands();
    return VectorOptions.of(
        bindings.site(call).embedding(),
        operands.size() > 3 ? Program.constant(operands.get(3), bindings, parameters) : UNDEFINED);
  }

  public float[] targetVector() {
    return requireNonNull(options.type().vectorOf(target));
  }
}
