package io.orrery.sql.analysis;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.search.VectorEmbedding;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.CallSite;
import io.orrery.sql.function.Scores;
import io.orrery.sql.function.VectorOptions;
import io.orrery.sql.syntax.Expr;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ORDER BY VectorDistance between a path with a vector index and a constant. */
public final class VectorSort implements ScoreSort {
  private final VectorEmbedding embedding;
  private final float[] target;
  private final VectorOptions options;
  private final boolean isExact;
  private final int sign;

  private VectorSort(
      VectorEmbedding embedding, float[] target, VectorOptions options, boolean isExact, int sign) {
    this.embedding = embedding;
    this.target = target;
    this.options = options;
    this.isExact = isExact;
    this.sign = sign;
  }

  /** From a call and its constant arguments; null if no index can serve it. */
  static @Nullable VectorSort of(Expr call, CallSite site, List<JsonValue> constants) {
    VectorEmbedding embedding = site.embedding();
    if (embedding == null || embedding.index() == VectorEmbedding.Index.NONE) {
      return null;
    }
    VectorOptions options =
        VectorOptions.of(embedding, constants.size() > 2 ? constants.get(2) : JsonObject.EMPTY);
    float[] target = options.type().vectorOf(constants.get(0));
    boolean fitsSignature =
        (constants.size() < 2 || constants.get(1) instanceof JsonBoolean)
            && (constants.size() < 3 || constants.get(2) instanceof JsonObject);
    if (!fitsSignature
        || target == null
        || target.length != embedding.dimensions()
        || options.type() != embedding.type()) {
      return null;
    }
    boolean isExact =
        embedding.index() == VectorEmbedding.Index.EXACT
            || options.function() != embedding.function()
            || (constants.size() > 1 && constants.get(1).isTrue());
    boolean isNegated = call.calls(Scores.VECTOR_SCORE) && !options.function().higherIsCloser();
    return new VectorSort(embedding, target, options, isExact, isNegated ? -1 : 1);
  }

  /** The options of a call that {@linkplain Scores#comparesVectors compares vectors}. */
  public static VectorOptions options(
      Expr call, Bindings bindings, Map<String, JsonValue> parameters) {
    List<Expr> operands = call.operands();
    return VectorOptions.of(
        bindings.site(call).embedding(),
        operands.size() > 3 ? Program.constant(operands.get(3), bindings, parameters) : UNDEFINED);
  }

  public VectorEmbedding embedding() {
    return embedding;
  }

  public float[] target() {
    return target.clone();
  }

  /** Whether the results must be the truly nearest. */
  public boolean isExact() {
    return isExact;
  }

  /** How many candidates a graph search keeps for each result that is wanted. */
  public int searchListMultiplier() {
    return options.searchListMultiplier();
  }

  public double score(float[] vector) {
    return sign * options.function().score(vector, target) + 0.0;
  }

  @Override
  public JsonValue keyOf(JsonValue item) {
    float[] vector = embedding.vectorIn(item);
    return vector == null ? UNDEFINED : JsonNumber.of(score(vector));
  }
}
