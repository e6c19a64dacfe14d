package io.orrery.sql.binding;

import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.Builtin;
import io.orrery.sql.function.Builtins;
import io.orrery.sql.function.Signature;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.Span;
import io.orrery.sql.syntax.SqlError;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The checks that need only a node's own text. */
final class Rules {
  private static final int MAX_JOINS = 10;
  private static final Signature ONE_ARGUMENT =
      new Signature(List.of(Signature.Type.ANY), 1, false);

  private Rules() {}

  static void checkClauses(Select select) {
    if (select.sources().size() > MAX_JOINS + 1) {
      throw SqlError.TOO_MANY_JOINS.at(
          select.sources().get(MAX_JOINS + 1).span(),
          "A query can have at most %d JOINs.",
          MAX_JOINS);
    }
    if (select.top() != null && select.window() != null) {
      throw SqlError.UNSUPPORTED.at(
          select.top().span(), "'TOP' cannot be used in the same query as 'OFFSET LIMIT'.");
    }
    if (select.orderBy() != null && !select.groupBy().isEmpty()) {
      throw SqlError.UNSUPPORTED.at(
          select.orderBy().span(), "'ORDER BY' is not supported in presence of GROUP BY.");
    }
    if (select.orderBy() != null && select.isRanked()) {
      RankRules.check(select, select.orderBy());
    }
    if (select.projection() instanceof Select.Star star) {
      if (!select.groupBy().isEmpty()) {
        throw SqlError.STAR_WITH_GROUP_BY.at(
            select.sources().isEmpty() ? star.span() : select.sources().get(0).span(),
            "'SELECT *' is not allowed with GROUP BY.");
      }
      if (select.sources().size() != 1) {
        throw SqlError.STAR_NEEDS_ONE_SOURCE.at(
            star.span(), "'SELECT *' is only valid with a single input set.");
      }
    }
  }

  static void checkSubquery(Select select) {
    Select.OrderBy order = select.orderBy();
    if (order != null) {
      throw order.rank()
          ? SqlError.RANK_IN_SUBQUERY.at(
              order.span(), "The ORDER BY RANK clause is not supported in subqueries.")
          : SqlError.ORDER_BY_IN_SUBQUERY.at(
              order.span(), "'ORDER BY' is not supported in subqueries.");
    }
    if (select.top() != null) {
      throw SqlError.TOP_IN_SUBQUERY.at(
          select.top().span(), "'TOP' is not supported in subqueries.");
    }
    if (select.window() != null) {
      throw SqlError.OFFSET_IN_SUBQUERY.at(
          select.window().offset().span(), "'OFFSET LIMIT' clause is not supported in subqueries.");
    }
  }

  /** The function that a call names, once its arguments have been counted. */
  static Builtin builtin(Expr.Call call) {
    Optional<Builtin> builtin = Builtins.find(call.name());
    if (builtin.isEmpty()) {
      Span name = new Span(call.span().start(), call.span().start() + call.name().length());
      throw SqlError.UNKNOWN_FUNCTION.at(
          name, "'%s' is not a recognized built-in function name.", call.name());
    }
    checkArity(call, builtin.get().signature());
    return builtin.get();
  }

  static void checkAggregate(Expr.Call call) {
    checkArity(call, ONE_ARGUMENT);
    if (holdsAggregateOrSubquery(call.operands().get(0))) {
      throw SqlError.MISPLACED_AGGREGATE.at(
          call.span(),
          "Cannot perform an aggregate function on an expression containing an aggregate or a"
              + " subquery.");
    }
  }

  static boolean holdsAggregateOrSubquery(Expr expr) {
    for (Expr operand : expr.operands()) {
      if (holdsAggregateOrSubquery(operand)) {
        return true;
      }
    }
    return expr instanceof Expr.Subquery || Aggregate.of(expr).isPresent();
  }

  private static void checkArity(Expr.Call call, Signature signature) {
    if (!signature.allows(call.operands().size())) {
      throw SqlError.ARGUMENT_COUNT.at(
          call.span(), "The %s function requires %s argument(s).", call.name(), signature.arity());
    }
  }

  static void checkNames(Expr.ObjectOf object) {
    Set<String> seen = new HashSet<>();
    for (String name : object.names()) {
      if (!seen.add(name)) {
        throw SqlError.DUPLICATE_NAME.at(
            object.span(), "The property name '%s' is specified more than once.", name);
      }
    }
  }
}
