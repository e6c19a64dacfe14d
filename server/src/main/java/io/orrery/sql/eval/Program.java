package io.orrery.sql.eval;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonOrder;
import io.orrery.model.JsonValue;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.function.QueryContext;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.SqlError;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A compiled query, which any number of threads can run with their own parameter values. */
public final class Program {
  private static final QueryContext FOR_CONSTANTS =
      QueryContext.of(InstantSource.fixed(Instant.EPOCH));

  private final Stage stage;
  private final @Nullable WholeItem wholeItem;
  private final List<Select.SortKey> sortKeys;
  private final boolean readsItems;
  private final int slotCount;

  private Program(Select select, Bindings bindings) {
    var compiler = new Compiler(bindings);
    stage = compiler.outermost(select);
    wholeItem =
        bindings.returnsItem()
            ? WholeItem.of(bindings.output(select), new ExprCompiler(compiler, null))
            : null;
    sortKeys = select.sortKeys();
    readsItems = bindings.readsItems();
    slotCount = compiler.slotCount();
  }

  public static Program compile(Select select, Bindings bindings) {
    if (select.orderBy() != null && select.orderBy().rank()) {
      throw SqlError.UNSUPPORTED.at(
          select.orderBy().span(), "Orrery does not support ORDER BY RANK.");
    }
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
      Map<String, JsonValue> parameters, QueryContext context, long offset, long limit) {
    return new Collector(this, new Frame(slotCount, parameters, context), offset, limit);
  }

  public int compareSortKeys(List<JsonValue> left, List<JsonValue> right) {
    for (int i = 0; i < left.size(); i++) {
      int order = JsonOrder.compare(left.get(i), right.get(i));
      if (order != 0) {
        return sortKeys.get(i).descending() ? -order : order;
      }
    }
    return 0;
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
