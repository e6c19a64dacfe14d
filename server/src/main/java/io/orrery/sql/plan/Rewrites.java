package io.orrery.sql.plan;

import io.orrery.sql.binding.Binder;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The select lists and filters that each range runs, in the shapes that the SDKs merge. */
final class Rewrites {
  /** The SDK puts {@code true} here, or the condition with which it resumes. */
  private static final Expr RESUME_FILTER =
      new Expr.Name("({documentdb-formattableorderbyquery-filter})", Span.NONE);

  private Rewrites() {}

  /** {@code c._rid, [{"item": key}] AS orderByItems, output AS payload}. */
  static Select.Projection ordered(Select select, Bindings bindings) {
    Select.Source from = select.sources().get(0);
    String alias = Binder.aliasOf(from);
    boolean isItem = !from.iterates() && bindings.isItem(from.input());
    var rid =
        new Select.Column(
            new Expr.Name((isItem ? alias : Binder.ITEM_ALIAS) + "._rid", Span.NONE), null);
    List<Expr> keys = select.sortKeys().stream().map(Select.SortKey::expr).toList();
    return columns(
        rid,
        new Select.Column(items(keys), "orderByItems"),
        new Select.Column(bindings.output(select), "payload"));
  }

  static Expr orderedFilter(Select select) {
    List<Expr> terms = new ArrayList<>();
    if (select.where() != null) {
      terms.add(select.where());
    }
    terms.add(RESUME_FILTER);
    if (select.projection() instanceof Select.Value value) {
      terms.add(call("IS_DEFINED", value.expr()));
    }
    return terms.size() == 1 ? RESUME_FILTER : new Expr.Logical(true, terms);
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
    var column = new Select.Column(payload, "payload");
    if (!select.groupBy().isEmpty()) {
      return columns(new Select.Column(items(select.groupBy()), "groupByItems"), column);
    }
    return select.projection() instanceof Select.Value
        ? new Select.Value(payload)
        : columns(column);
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
      case MIN -> pair("item", expr, "item2", pair("min", expr, "count", count));
      case MAX -> pair("item", expr, "item2", pair("max", expr, "count", count));
      default -> item(expr);
    };
  }

  private static Select.Projection columns(Select.Column... columns) {
    return new Select.Columns(List.of(columns), Span.NONE);
  }

  private static Expr items(List<Expr> exprs) {
    return new Expr.ArrayOf(exprs.stream().map(Rewrites::item).toList());
  }

  private static Expr item(Expr expr) {
    return new Expr.ObjectOf(List.of("item"), List.of(expr), Span.NONE);
  }

  private static Expr pair(String firstName, Expr first, String secondName, Expr second) {
    return new Expr.ObjectOf(List.of(firstName, secondName), List.of(first, second), Span.NONE);
  }

  private static Expr call(String name, Expr argument) {
    return new Expr.Call(name, false, List.of(argument), Span.NONE);
  }
}
