package io.orrery.sql.binding;

import io.orrery.model.RequestException;
import io.orrery.sql.function.Builtin;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.Span;
import io.orrery.sql.syntax.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where scores may stand, and what ORDER BY RANK may be combined with. */
public final class RankRules {
  private RankRules() {}

  /** The scores that an ORDER BY RANK fuses, or its only one. */
  public static List<Expr> components(Select select) {
    Expr key = select.sortKeys().get(0).expr();
    List<Expr> operands = key.operands();
    if (!key.calls(Scores.RRF)) {
      return List.of(key);
    }
    return weights(select) == null ? operands : operands.subList(0, operands.size() - 1);
  }

  /** The last argument of RRF, if it is not a score. */
  public static @Nullable Expr weights(Select select) {
    Expr key = select.sortKeys().get(0).expr();
    if (!key.calls(Scores.RRF) || key.operands().isEmpty()) {
      return null;
    }
    Expr last = key.operands().get(key.operands().size() - 1);
    return last instanceof Expr.ArrayOf || last instanceof Expr.Parameter ? last : null;
  }

  static void check(Select select, Select.OrderBy order) {
    Select.Source from = select.sources().isEmpty() ? null : select.sources().get(0);
    if (select.sources().size() > 1) {
      throw barred(SqlError.RANK_WITH_JOIN, "The JOIN operator is", order);
    }
    if (from != null && from.iterates()) {
      throw barred(SqlError.RANK_WITH_IN, "The FROM clause with the IN operator is", order);
    }
    if (select.fromSubquery() != null) {
      throw barred(SqlError.RANK_WITH_SUBQUERY, "Subqueries in the FROM clause are", order);
    }
    if (from == null || select.distinct()) {
      throw barred(SqlError.UNSUPPORTED, "DISTINCT, or a query without FROM, is", order);
    }
    if (order.keys().size() > 1 || order.keys().get(0).descending()) {
      throw barred(SqlError.UNSUPPORTED, "A second key or a sort order is", order);
    }
    List<Expr> components = components(select);
    boolean fuses = order.keys().get(0).expr().calls(Scores.RRF);
    if ((fuses && components.size() < 2) || !components.stream().allMatch(RankRules::isComponent)) {
      throw SqlError.RANK_NEEDS_SCORE.at(
          order.span(),
          "The ORDER BY RANK clause must be followed by a VectorDistance and/or a FullTextScore"
              + " function call. RRF takes two or more of them.");
    }
    if (weights(select) instanceof Expr.ArrayOf weights
        && !weights.operands().stream().allMatch(RankRules::isPlainValue)) {
      throw badWeights(order.span());
    }
  }

  private static boolean isComponent(Expr expr) {
    return expr.calls(Scores.FULL_TEXT_SCORE) || expr.calls(Scores.VECTOR_DISTANCE);
  }

  private static boolean isPlainValue(Expr expr) {
    return expr instanceof Expr.Literal || expr instanceof Expr.Parameter;
  }

  public static RequestException badWeights(Span span) {
    return SqlError.RANK_WEIGHTS.at(
        span,
        "The last parameter of the RRF function is an optional array of weights. When present, it"
            + " must be an array of numbers, one for each of the component scores.");
  }

  static RequestException barred(SqlError error, String what, Select.OrderBy order) {
    return error.at(order.span(), "%s not allowed with the ORDER BY RANK clause.", what);
  }

  static RequestException misplaced(Expr.Call call, Builtin function) {
    return (call.calls(Scores.RRF) ? SqlError.UNKNOWN_FUNCTION : SqlError.SCORE_OUTSIDE_RANK)
        .at(
            call.span(),
            "The %s function is only allowed in the ORDER BY RANK clause.",
            function.name());
  }

  static void checkSortKey(Select.SortKey key, Select.OrderBy order) {
    if (order.keys().size() > 1 || (key.descending() && key.expr().calls(Scores.VECTOR_DISTANCE))) {
      throw SqlError.UNSUPPORTED.at(
          order.span(),
          "VectorDistance always sorts the most similar first. It takes no DESC and no other key.");
    }
  }
}
