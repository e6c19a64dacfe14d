package io.orrery.sql.binding;

import io.orrery.model.JsonString;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names that sources and columns go by, whether given or implied. */
public final class Aliases {
  /** Names the item in a rewritten query that has no alias of its own for it. */
  public static final String ITEM = "__item";

  private Aliases() {}

  static String rootName(Expr path) {
    return path instanceof Expr.Member member
        ? rootName(member.target())
        : ((Expr.Name) path).name();
  }

  /** The name by which a source is known, if it has one. */
  public static @Nullable String of(Select.Source source) {
    return source.alias() == null ? impliedName(source.input()) : source.alias();
  }

  private static @Nullable String impliedName(Expr expr) {
    if (expr instanceof Expr.Member member
        && member.key() instanceof Expr.Literal key
        && key.value() instanceof JsonString name) {
      return name.value();
    }
    return expr instanceof Expr.Name name ? name.name() : null;
  }

  /** What a projection gives for each row, with every column named. */
  static Expr output(Select.Projection projection, Scope scope) {
    if (projection instanceof Select.Value value) {
      return value.expr();
    }
    if (!(projection instanceof Select.Columns columns)) {
      return new Expr.Name(scope.alias(), Span.NONE);
    }
    List<String> names = new ArrayList<>();
    int unnamed = 0;
    for (Select.Column column : columns.columns()) {
      String name = column.alias() == null ? impliedName(column.expr()) : column.alias();
      names.add(name == null ? "$" + ++unnamed : name);
    }
    List<Expr> values = columns.columns().stream().map(Select.Column::expr).toList();
    return new Expr.ObjectOf(names, values, columns.span());
  }
}
