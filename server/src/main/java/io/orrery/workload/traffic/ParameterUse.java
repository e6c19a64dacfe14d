package io.orrery.workload.traffic;

import io.orrery.model.search.SearchPolicy;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.binding.Binder;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.QueryParser;
import io.orrery.sql.syntax.Select;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A query parameter, and the path that it is compared with. */
public record ParameterUse(String name, ItemPath path, Role role) {
  /** What the query does with the value. */
  public enum Role {
    EQUAL,
    LOWER_BOUND,
    UPPER_BOUND,
    /** It is an array of values, any of which may match. */
    LIST,
    /** It is looked for in the array at the path. */
    ELEMENT
  }

  public boolean isBound() {
    return role == Role.LOWER_BOUND || role == Role.UPPER_BOUND;
  }

  /** The parameters of a query, in order; empty for those that meet no path. */
  public static Map<String, Optional<ParameterUse>> in(SqlQuery query) {
    Select select = QueryParser.parse(query.text());
    var finder =
        new Finder(
            Binder.bind(select, Map.of(), SearchPolicy.DEFAULT, query.parameters()),
            new LinkedHashMap<>());
    finder.visit(select);
    return finder.found();
  }

  private record Finder(Bindings bindings, Map<String, Optional<ParameterUse>> found) {
    void visit(Select select) {
      select.sources().forEach(source -> visit(source.input()));
      if (select.where() != null) {
        visit(select.where());
      }
      visit(bindings.output(select));
      if (select.top() != null) {
        visit(select.top().value());
      }
      if (select.window() != null) {
        visit(select.window().offset().value());
        visit(select.window().limit().value());
      }
    }

    void visit(Expr expr) {
      if (expr instanceof Expr.Subquery subquery) {
        visit(subquery.select());
      } else if (expr instanceof Expr.Parameter parameter) {
        found.putIfAbsent(parameter.name(), Optional.empty());
      } else if (compares(expr)) {
        match(expr);
      }
      expr.operands().forEach(this::visit);
    }

    private static boolean compares(Expr expr) {
      return (expr instanceof Expr.Binary binary && binary.operator().isComparison())
          || expr instanceof Expr.In
          || expr instanceof Expr.Between
          || expr instanceof Expr.Like
          || (expr instanceof Expr.Call call
              && call.name().matches("(?i).*(CONTAINS|SWITH|EQUALS).*"));
    }

    private void match(Expr comparison) {
      List<Expr> operands = comparison.operands();
      Optional<ItemPath> path = pathIn(comparison);
      for (int position = 0; position < operands.size() && path.isPresent(); position++) {
        if (unwrapped(operands.get(position)) instanceof Expr.Parameter parameter
            && found.getOrDefault(parameter.name(), Optional.empty()).isEmpty()) {
          var use = new ParameterUse(parameter.name(), path.get(), role(comparison, position));
          found.put(parameter.name(), Optional.of(use));
        }
      }
    }

    /** What is inside calls such as LOWER(@name). */
    private static Expr unwrapped(Expr expr) {
      return expr instanceof Expr.Call call && call.operands().size() == 1
          ? unwrapped(call.operands().get(0))
          : expr;
    }

    private Optional<ItemPath> pathIn(Expr comparison) {
      return comparison.operands().stream()
          .flatMap(operand -> Stream.ofNullable(bindings.pathOf(unwrapped(operand))))
          .filter(path -> !path.isRoot())
          .findFirst();
    }

    private static Role role(Expr comparison, int position) {
      if (comparison instanceof Expr.Between && position > 0) {
        return position == 1 ? Role.LOWER_BOUND : Role.UPPER_BOUND;
      }
      if (comparison instanceof Expr.Call call && call.name().matches("(?i)ARRAY_CONTAINS.*")) {
        return position == 0 ? Role.LIST : Role.ELEMENT;
      }
      if (comparison instanceof Expr.Binary binary) {
        return switch (position == 0 ? binary.operator().mirrored() : binary.operator()) {
          case GREATER, AT_LEAST -> Role.LOWER_BOUND;
          case LESS, AT_MOST -> Role.UPPER_BOUND;
          default -> Role.EQUAL;
        };
      }
      return Role.EQUAL;
    }
  }
}
