package io.orrery.sql.syntax;

import io.orrery.model.JsonString;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a syntax tree as text that parses back to it, with every operation in parentheses. */
public final class Printer implements Expr.Visitor<String> {
  private static final Printer AS_WRITTEN = new Printer(Expr.Name::name, false);

  private final Function<Expr.Name, String> names;
  private final boolean canonical;

  private Printer(Function<Expr.Name, String> names, boolean canonical) {
    this.names = names;
    this.canonical = canonical;
  }

  public static String print(Expr expr) {
    return expr.accept(AS_WRITTEN);
  }

  public static String print(Select select) {
    return AS_WRITTEN.select(select);
  }

  /** A text that is the same for two spellings of one expression, such as c.a and c["a"]. */
  public static String canonical(Expr expr, Function<Expr.Name, String> names) {
    return expr.accept(new Printer(names, true));
  }

  private String select(Select select) {
    var text = new StringJoiner(" ").add(select.distinct() ? "SELECT DISTINCT" : "SELECT");
    if (select.top() != null) {
      text.add("TOP").add(select.top().value().accept(this));
    }
    text.add(projection(select.projection()));
    for (int i = 0; i < select.sources().size(); i++) {
      text.add(i == 0 ? "FROM" : "JOIN").add(source(select.sources().get(i)));
    }
    if (select.where() != null) {
      text.add("WHERE").add(select.where().accept(this));
    }
    if (!select.groupBy().isEmpty()) {
      text.add("GROUP BY").add(join(select.groupBy(), ", "));
    }
    if (select.orderBy() != null) {
      var keys = new StringJoiner(", ");
      for (Select.SortKey key : select.sortKeys()) {
        keys.add(key.expr().accept(this) + (key.descending() ? " DESC" : ""));
      }
      text.add(select.orderBy().rank() ? "ORDER BY RANK" : "ORDER BY").add(keys.toString());
    }
    if (select.window() != null) {
      text.add("OFFSET").add(select.window().offset().value().accept(this));
      text.add("LIMIT").add(select.window().limit().value().accept(this));
    }
    return text.toString();
  }

  private String projection(Select.Projection projection) {
    if (projection instanceof Select.Columns columns) {
      var text = new StringJoiner(", ");
      for (Select.Column column : columns.columns()) {
        text.add(aliased(column.expr(), column.alias()));
      }
      return text.toString();
    }
    return projection instanceof Select.Value value ? "VALUE " + value.expr().accept(this) : "*";
  }

  private String source(Select.Source source) {
    return source.iterates()
        ? source.alias() + " IN " + source.input().accept(this)
        : aliased(source.input(), source.alias());
  }

  private String aliased(Expr expr, @Nullable String alias) {
    return expr.accept(this) + (alias == null ? "" : " AS " + alias);
  }

  private String join(List<Expr> exprs, String separator) {
    var text = new StringJoiner(separator);
    for (Expr expr : exprs) {
      text.add(expr.accept(this));
    }
    return text.toString();
  }

  @Override
  public String literal(Expr.Literal literal) {
    return literal.value().toString();
  }

  @Override
  public String parameter(Expr.Parameter parameter) {
    return parameter.name();
  }

  @Override
  public String name(Expr.Name name) {
    return names.apply(name);
  }

  @Override
  public String member(Expr.Member member) {
    String target = member.target().accept(this);
    if (member.target() instanceof Expr.Literal) {
      target = "(" + target + ")";
    }
    if (member.dotted()
        && !canonical
        && member.key() instanceof Expr.Literal key
        && key.value() instanceof JsonString name) {
      return target + "." + name.value();
    }
    return target + "[" + member.key().accept(this) + "]";
  }

  @Override
  public String unary(Expr.Unary unary) {
    return "(" + unary.operator().symbol() + " " + unary.operand().accept(this) + ")";
  }

  @Override
  public String binary(Expr.Binary binary) {
    return "(" + join(binary.operands(), " " + binary.operator().symbol() + " ") + ")";
  }

  @Override
  public String logical(Expr.Logical logical) {
    return "(" + join(logical.operands(), logical.isAnd() ? " AND " : " OR ") + ")";
  }

  @Override
  public String conditional(Expr.Conditional conditional) {
    String branches = join(List.of(conditional.then(), conditional.otherwise()), " : ");
    return "(" + conditional.condition().accept(this) + " ? " + branches + ")";
  }

  @Override
  public String in(Expr.In in) {
    return "(" + in.value().accept(this) + " IN (" + join(in.candidates(), ", ") + "))";
  }

  @Override
  public String between(Expr.Between between) {
    String bounds = join(List.of(between.low(), between.high()), " AND ");
    return "(" + between.value().accept(this) + " BETWEEN " + bounds + ")";
  }

  @Override
  public String like(Expr.Like like) {
    String escape = like.escape().isEmpty() ? "" : " ESCAPE " + new JsonString(like.escape());
    return "(" + join(like.operands(), " LIKE ") + escape + ")";
  }

  @Override
  public String array(Expr.ArrayOf array) {
    return "[" + join(array.operands(), ", ") + "]";
  }

  @Override
  public String object(Expr.ObjectOf object) {
    var text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < object.names().size(); i++) {
      text.add(
          new JsonString(object.names().get(i)) + ": " + object.operands().get(i).accept(this));
    }
    return text.toString();
  }

  @Override
  public String call(Expr.Call call) {
    String builtin = canonical ? call.name().toUpperCase(Locale.ROOT) : call.name();
    return (call.isUdf() ? "udf." + call.name() : builtin)
        + "("
        + join(call.operands(), ", ")
        + ")";
  }

  @Override
  public String subquery(Expr.Subquery subquery) {
    String keyword = subquery.use() == Expr.Use.SCALAR ? "" : subquery.use().name();
    return keyword + "(" + select(subquery.select()) + ")";
  }
}
