package io.orrery.sql.eval;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonValue;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.function.QueryContext;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A compiled query, which any number of threads can run with their own parameter values. */
public final class Program {
  private static final QueryContext FOR_CONSTANTS =
      QueryContext.of(InstantSource.fixed(Instant.EPOCH));

  private final Stage stage;
  private final @Nullable WholeItem wholeItem;

  private final boolean readsItems;
  private final int slotCount;

  private Program(Select select, Bindings bindings) {
    var compiler = new Compiler(bindings);
    stage = compiler.outermost(select);
    wholeItem =
        bindings.returnsItem()
            ? WholeItem.of(bindings.output(select), new ExprCompiler(compiler, null))
            : null;

    readsItems = bindings.readsItems();
    slotCount = compiler.slotCount();
  }

  public static Program compile(Select select, Bindings bindings) {
    return new Program(select, bindings);
  }

  /** The value of an expression that {@linkplain Bindings#isConstant is constant}. */
  public static JsonValue constant(
      Expr expr, Bindings bindings, Map<String, JsonValue> parameters) {
    if (expr instanceof Expr.Literal literal) {
      return literal.value();
    }
    if (expr instanceof Expr.Parameter parameter) {
      return parameters.getOrDefault(parameter.name(), UNDEFINED);
    }
    var compiler = new Compiler(bindings);
    Evaluator value = new ExprCompiler(compiler, null).compile(expr);
    return value.evaluate(new Frame(compiler.slotCount(), parameters, FOR_CONSTANTS));
  }

  public Evaluation start(Map<String, JsonValue> parameters, QueryContext context) {
    return new Evaluation(this, new Frame(slotCount, parameters, context));
  }

  public Collector collector(
      Map<String, JsonValue> parameters,
      QueryContext context,
      SortOrder order,
      long offset,
      long limit) {
    return new Collector(this, new Frame(slotCount, parameters, context), order, offset, limit);
  }

  Stage stage() {
    return stage;
  }

  @Nullable WholeItem wholeItem() {
    return wholeItem;
  }

  boolean readsItems() {
    return readsItems;
  }
}
