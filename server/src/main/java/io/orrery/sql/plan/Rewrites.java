package io.orrery.sql.plan;

import io.orrery.model.JsonNumber;
import io.orrery.sql.binding.Aliases;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The select lists and filters that each range runs, in the shapes that the SDKs merge. */
final class Rewrites {
  /** The SDK puts {@code true} here, or the condition with which it resumes. */
  private static final Expr RESUME_FILTER =
      new Expr.Name("({documentdb-formattableorderbyquery-filter})", Span.NONE);

  private static final String PAYLOAD = "payload";
  private static final String ITEM = "item";
  private static final String EXTREME_ITEM = "item2";

  private Rewrites() {}

  /** {@code c._rid, [{"item": key}] AS orderByItems, output AS payload}. */
  static Select.Projection ordered(
      Select select, Bindings bindings, List<Expr> keys, Expr payload) {
    Select.Source from = select.sources().get(0);
    String alias = Aliases.of(from);
    boolean isItem = !from.iterates() && bindings.isItem(from.input());
    var rid =
        new Select.Column(
            new Expr.Name((isItem ? alias : Aliases.ITEM) + "._rid", Span.NONE), null);

    return columns(
        rid, new Select.Column(items(keys), "orderByItems"), new Select.Column(payload, PAYLOAD));
  }

  static Expr orderedFilter(Select select) {
    Expr filter = resumable(select.where());
    return select.projection() instanceof Select.Value value
        ? new Expr.Logical(true, List.of(filter, call("IS_DEFINED", value.expr())))
        : filter;
  }

  static Expr resumable(@Nullable Expr where) {
    return where == null ? RESUME_FILTER : new Expr.Logical(true, List.of(where, RESUME_FILTER));
  }

  static Select.Count count(long value) {
    return new Select.Count(new Expr.Literal(JsonNumber.of(value)), Span.NONE);
  }

  /** The select list with partial results in place of aggregates, after the group's keys if any. */
  static Select.Projection grouped(Select select, Bindings bindings) {
    Expr output = bindings.output(select);
    Expr payload;
    if (select.projection() instanceof Select.Columns && output instanceof Expr.ObjectOf columns) {
      List<Expr> values = columns.operands().stream().map(Rewrites::partial).toList();
      payload = new Expr.ObjectOf(columns.names(), values, Span.NONE);
    } else {
      payload =
          Aggregate.of(output).isPresent() ? new Expr.ArrayOf(List.of(partial(output))) : output;
    }
    var column = new Select.Column(payload, PAYLOAD);
    if (!select.groupBy().isEmpty()) {
      return columns(new Select.Column(items(select.groupBy()), "groupByItems"), column);
    }
    return select.projection() instanceof Select.Value
        ? new Select.Value(payload)
        : columns(column);
  }

  /** Whether a select list has either shape that {@link #grouped} gives without a GROUP BY. */
  static boolean isPartialAggregate(Select.Projection projection) {
    if (projection instanceof Select.Columns list && list.columns().size() == 1) {
      Select.Column only = list.columns().get(0);
      return PAYLOAD.equals(only.alias()) && only.expr() instanceof Expr.ObjectOf;
    }
    return projection instanceof Select.Value value
        && value.expr() instanceof Expr.ArrayOf items
        && items.operands().size() == 1
        && items.operands().get(0) instanceof Expr.ObjectOf item
        && Set.of(ITEM, EXTREME_ITEM).containsAll(item.names());
  }

  private static Expr partial(Expr expr) {
    Optional<Aggregate> aggregate = Aggregate.of(expr);
    if (aggregate.isEmpty()) {
      return expr;
    }
    Expr argument = expr.operands().get(0);
    Expr count = call("COUNT", argument);
    return switch (aggregate.get()) {
      case AVG -> item(pair("sum", call("SUM", argument), "count", count));
      case MIN -> pair(ITEM, expr, EXTREME_ITEM, pair("min", expr, "count", count));
      case MAX -> pair(ITEM, expr, EXTREME_ITEM, pair("max", expr, "count", count));
      default -> item(expr);
    };
  }

  static Select.Projection columns(Select.Column... columns) {
    return new Select.Columns(List.of(columns), Span.NONE);
  }

  private static Expr items(List<Expr> exprs) {
    return new Expr.ArrayOf(exprs.stream().map(Rewrites::item).toList());
  }

  private static Expr item(Expr expr) {
    return new Expr.ObjectOf(List.of(ITEM), List.of(expr), Span.NONE);
  }

  static Expr pair(String firstName, Expr first, String secondName, Expr second) {
    return new Expr.ObjectOf(List.of(firstName, secondName), List.of(first, second), Span.NONE);
  }

  static Expr call(String name, Expr... arguments) {
    return new Expr.Call(name, false, List.of(arguments), Span.NONE);
  }
}
