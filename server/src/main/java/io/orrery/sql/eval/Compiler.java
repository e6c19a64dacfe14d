package io.orrery.sql.eval;

import io.orrery.model.JsonBoolean;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.binding.Variable;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles the clauses of a query, and hands out the slots that it needs. */
final class Compiler {
  private static final int NODES_PER_STEP = 8;

  private final Bindings bindings;
  private final Map<String, Evaluator> computedProperties = new HashMap<>();
  private int slotCount;
  private int nodeCount;

  Compiler(Bindings bindings) {
    this.bindings = bindings;
    this.slotCount = bindings.slotCount();
  }

  Bindings bindings() {
    return bindings;
  }

  int newSlot() {
    return slotCount++;
  }

  int slotCount() {
    return slotCount;
  }

  void countNode() {
    nodeCount++;
  }

  /** Compiles an outermost query. The results of its inner stage, if any, stand in for items. */
  Stage outermost(Select select) {
    Select inner = bindings.innerStage(select);
    return stage(select, new ExprCompiler(this, null), inner == null ? null : outermost(inner));
  }

  Stage stage(Select select, ExprCompiler exprs, @Nullable Stage inner) {
    int nodesBefore = nodeCount;
    Grouping grouping = null;
    ExprCompiler outputs = exprs;
    if (bindings.isGrouped(select)) {
      List<Expr.Call> calls = bindings.aggregates(select);
      var scope = new GroupScope(select, this, exprs.group());
      grouping =
          new Grouping(
              exprs.compileAll(select.groupBy()),
              calls.stream().map(call -> Aggregate.of(call).orElseThrow()).toList(),
              exprs.compileAll(calls.stream().map(call -> call.operands().get(0)).toList()),
              scope.firstSlot());
      outputs = new ExprCompiler(this, scope);
    }
    Evaluator output = outputs.compile(bindings.output(select));
    Evaluator[] sortKeys = exprs.compileAll(sortKeys(select));
    Rows rows = rows(select, exprs, inner != null, JsonBoolean.TRUE, nodesBefore);
    return new Stage(rows, output, sortKeys, grouping, select.distinct(), inner);
  }

  /** ORDER BY RANK has none of its own: it runs as the queries of its plan. */
  private static List<Expr> sortKeys(Select select) {
    return select.isRanked()
        ? List.of()
        : select.sortKeys().stream().map(Select.SortKey::expr).toList();
  }

  /** The rows of a subquery for which its WHERE is false, which is what ALL looks for. */
  Rows counterexamples(Select select, ExprCompiler exprs) {
    return rows(select, exprs, false, JsonBoolean.FALSE, nodeCount);
  }

  private Rows rows(
      Select select,
      ExprCompiler exprs,
      boolean overInnerStage,
      JsonBoolean wanted,
      int nodesBefore) {
    List<Rows.Source> sources = new ArrayList<>();
    for (Select.Source source : select.sources()) {
      Rows.Input input;
      if (overInnerStage && sources.isEmpty()) {
        input = (frame, sink) -> sink.test(frame.slots[Variable.ITEM.slot()]);
      } else if (source.input() instanceof Expr.Subquery subquery) {
        input = stage(subquery.select(), exprs, null)::forEachResult;
      } else {
        Evaluator path = exprs.compile(source.input());
        input = (frame, sink) -> sink.test(path.evaluate(frame));
      }
      sources.add(new Rows.Source(input, bindings.variable(source).slot(), source.iterates()));
    }
    Evaluator where =
        select.where() == null ? frame -> JsonBoolean.TRUE : exprs.compile(select.where());
    return new Rows(
        sources,
        withScore(where, select, exprs),
        wanted,
        1 + (nodeCount - nodesBefore) / NODES_PER_STEP);
  }

  /** A row that has no vector to compare is not similar at all, and is left out. */
  private static Evaluator withScore(Evaluator where, Select select, ExprCompiler exprs) {
    List<Expr> keys = sortKeys(select);
    if (keys.isEmpty() || !Scores.comparesVectors(keys.get(0))) {
      return where;
    }
    Evaluator score = exprs.compile(keys.get(0));
    return frame ->
        JsonBoolean.of(where.evaluate(frame).isTrue() && score.evaluate(frame).isDefined());
  }

  Evaluator computed(Bindings.Computed property) {
    return computedProperties.computeIfAbsent(
        property.name(),
        name -> {
          Select definition = property.definition();
          int slot = bindings.variable(definition.sources().get(0)).slot();
          Evaluator value = new ExprCompiler(this, null).compile(bindings.output(definition));
          return frame -> {
            frame.slots[slot] = frame.slots[Variable.ITEM.slot()];
            return value.evaluate(frame);
          };
        });
  }
}
