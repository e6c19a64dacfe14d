package io.orrery.sql.syntax;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonUndefined;
import io.orrery.sql.grammar.SqlBaseVisitor;
import io.orrery.sql.grammar.SqlLexer;
import io.orrery.sql.grammar.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns ANTLR's parse tree into the syntax tree. */
final class TreeBuilder extends SqlBaseVisitor<Expr> {
  private int depth;

  Select select(SqlParser.SelectContext select) {
    List<Select.Source> sources = new ArrayList<>();
    for (SqlParser.SourceContext source : select.source()) {
      String alias = source.identifier() == null ? null : source.identifier().getText();
      sources.add(
          new Select.Source(input(source.input()), alias, source.IN() != null, span(source)));
    }
    return new Select(
        select.DISTINCT() != null,
        select.top == null ? null : count(select.top),
        projection(select.projection()),
        sources,
        select.where == null ? null : visitExpr(select.where),
        list(select.groupBy),
        select.ORDER() == null ? null : orderBy(select),
        select.offset == null
            ? null
            : new Select.Window(count(select.offset), count(select.limit)));
  }

  private Select.Projection projection(SqlParser.ProjectionContext projection) {
    if (projection.star != null) {
      return new Select.Star(span(projection));
    }
    if (projection.VALUE() != null) {
      return new Select.Value(visitExpr(projection.expr()));
    }
    List<Select.Column> columns = new ArrayList<>();
    for (SqlParser.ColumnContext column : projection.column()) {
      String alias = column.identifier() == null ? null : column.identifier().getText();
      columns.add(new Select.Column(visitExpr(column.expr()), alias));
    }
    return new Select.Columns(columns, span(projection));
  }

  private Expr input(SqlParser.InputContext input) {
    if (input.select() != null) {
      return new Expr.Subquery(Expr.Use.SCALAR, select(input.select()));
    }
    checkDepth(input.step().size(), input);
    Expr path = new Expr.Name(input.identifier().getText(), span(input.identifier()));
    for (SqlParser.StepContext step : input.step()) {
      boolean dotted = step.identifier() != null;
      Expr key =
          dotted
              ? text(step.identifier())
              : token(step.getChild(TerminalNode.class, 1).getSymbol());
      path = new Expr.Member(path, key, dotted, QueryParser.spanOf(input.start, step.stop));
    }
    return path;
  }

  private Select.OrderBy orderBy(SqlParser.SelectContext select) {
    List<Select.SortKey> keys = new ArrayList<>();
    for (SqlParser.SortKeyContext key : select.sortKey()) {
      keys.add(new Select.SortKey(visitExpr(key.expr()), key.DESC() != null));
    }
    for (SqlParser.RankKeyContext key : select.rankKey()) {
      keys.add(new Select.SortKey(visitCall(key.call()), key.DESC() != null));
    }
    Span span = QueryParser.spanOf(select.ORDER().getSymbol(), select.stop);
    return new Select.OrderBy(keys, select.RANK() != null, span);
  }

  private static Select.Count count(SqlParser.CountContext count) {
    return new Select.Count(token(count.start), span(count));
  }

  private List<Expr> list(SqlParser.@Nullable ExprListContext list) {
    List<Expr> exprs = new ArrayList<>();
    if (list != null) {
      for (SqlParser.ExprContext expr : list.expr()) {
        exprs.add(visitExpr(expr));
      }
    }
    return exprs;
  }

  @Override
  public Expr visitExpr(SqlParser.ExprContext expr) {
    List<SqlParser.DisjunctionContext> choices = expr.disjunction();
    int levels = choices.size() - 1 + (expr.then == null ? 0 : 1);
    checkDepth(levels, expr);
    depth += levels;
    Expr result = visitDisjunction(choices.get(0));
    for (SqlParser.DisjunctionContext choice : choices.subList(1, choices.size())) {
      result = new Expr.Binary(Operator.COALESCE, result, visitDisjunction(choice));
    }
    if (expr.then != null) {
      result = new Expr.Conditional(result, visitExpr(expr.then), visitExpr(expr.otherwise));
    }
    depth -= levels;
    return result;
  }

  @Override
  public Expr visitDisjunction(SqlParser.DisjunctionContext disjunction) {
    List<Expr> alternatives = new ArrayList<>();
    for (SqlParser.ConjunctionContext conjunction : disjunction.conjunction()) {
      List<Expr> terms = new ArrayList<>();
      for (SqlParser.TermContext term : conjunction.term()) {
        terms.add(term(term));
      }
      alternatives.add(chain(true, terms));
    }
    return chain(false, alternatives);
  }

  private static Expr chain(boolean isAnd, List<Expr> operands) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    List<Expr> flat = new ArrayList<>();
    for (Expr operand : operands) {
      boolean sameChain = operand instanceof Expr.Logical inner && inner.isAnd() == isAnd;
      flat.addAll(sameChain ? operand.operands() : List.of(operand));
    }
    return new Expr.Logical(isAnd, flat);
  }

  /** The parser reads {@code a + b + c} in a loop, so only here does its depth show. */
  private Expr term(SqlParser.TermContext term) {
    checkDepth(1, term);
    depth++;
    Expr result = term.accept(this);
    depth--;
    return result;
  }

  private void checkDepth(int more, ParserRuleContext where) {
    if (depth + more > QueryParser.MAX_DEPTH) {
      throw QueryParser.tooDeep(where.start);
    }
  }

  @Override
  public Expr visitSubquery(SqlParser.SubqueryContext subquery) {
    Expr.Use use =
        subquery.kind == null
            ? Expr.Use.SCALAR
            : Expr.Use.valueOf(subquery.kind.getText().toUpperCase(Locale.ROOT));
    return new Expr.Subquery(use, select(subquery.select()));
  }

  @Override
  public Expr visitParenthesized(SqlParser.ParenthesizedContext parenthesized) {
    return visitExpr(parenthesized.expr());
  }

  @Override
  public Expr visitCall(SqlParser.CallContext call) {
    boolean isUdf = call.UDF() != null;
    String name = isUdf ? call.identifier().getText() : call.start.getText();
    return new Expr.Call(name, isUdf, list(call.exprList()), span(call));
  }

  @Override
  public Expr visitName(SqlParser.NameContext name) {
    return switch (name.getText()) {
      case "NaN" -> new Expr.Literal(JsonNumber.of(Double.NaN));
      case "Infinity" -> new Expr.Literal(JsonNumber.of(Double.POSITIVE_INFINITY));
      default -> new Expr.Name(name.getText(), span(name));
    };
  }

  @Override
  public Expr visitTerminal(TerminalNode node) {
    return token(node.getSymbol());
  }

  private static Expr token(Token token) {
    return switch (token.getType()) {
      case SqlLexer.PARAMETER -> new Expr.Parameter(token.getText());
      case SqlLexer.STRING -> new Expr.Literal(new JsonString(Literals.string(token)));
      case SqlLexer.TRUE -> new Expr.Literal(JsonBoolean.TRUE);
      case SqlLexer.FALSE -> new Expr.Literal(JsonBoolean.FALSE);
      case SqlLexer.NULL -> new Expr.Literal(JsonNull.NULL);
      case SqlLexer.UNDEFINED -> new Expr.Literal(JsonUndefined.UNDEFINED);
      default -> new Expr.Literal(Literals.number(token, false));
    };
  }

  @Override
  public Expr visitArray(SqlParser.ArrayContext array) {
    return new Expr.ArrayOf(list(array.exprList()));
  }

  @Override
  public Expr visitObject(SqlParser.ObjectContext object) {
    List<String> names = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    for (SqlParser.PropertyContext property : object.property()) {
      names.add(
          property.STRING() == null ? property.start.getText() : Literals.string(property.start));
      values.add(visitExpr(property.expr()));
    }
    return new Expr.ObjectOf(names, values, span(object));
  }

  @Override
  public Expr visitDotted(SqlParser.DottedContext dotted) {
    return new Expr.Member(term(dotted.term()), text(dotted.identifier()), true, span(dotted));
  }

  @Override
  public Expr visitIndexed(SqlParser.IndexedContext indexed) {
    return new Expr.Member(term(indexed.term()), visitExpr(indexed.expr()), false, span(indexed));
  }

  @Override
  public Expr visitUnary(SqlParser.UnaryContext unary) {
    Operator operator = Operator.of(unary.op.getText());
    if (operator == Operator.MINUS && unary.term() instanceof SqlParser.NumberContext number) {
      return new Expr.Literal(Literals.number(number.start, true));
    }
    return new Expr.Unary(operator, term(unary.term()));
  }

  @Override
  public Expr visitNot(SqlParser.NotContext not) {
    return new Expr.Unary(Operator.NOT, term(not.term()));
  }

  @Override
  public Expr visitBinary(SqlParser.BinaryContext binary) {
    return new Expr.Binary(
        Operator.of(binary.op.getText()), term(binary.term(0)), term(binary.term(1)));
  }

  @Override
  public Expr visitIn(SqlParser.InContext in) {
    return negate(in.NOT(), new Expr.In(term(in.term()), list(in.exprList())));
  }

  @Override
  public Expr visitLike(SqlParser.LikeContext like) {
    return like(like, "");
  }

  /** As an operator of its own, ESCAPE needs no lookahead to find its LIKE. */
  @Override
  public Expr visitEscape(SqlParser.EscapeContext escape) {
    if (!(escape.term() instanceof SqlParser.LikeContext like)) {
      throw QueryParser.unexpected(escape.ESCAPE().getSymbol());
    }
    String character = Literals.string(escape.stop);
    if (character.length() != 1) {
      throw SqlError.SYNTAX.at(span(escape), "ESCAPE takes exactly one character.");
    }
    return like(like, character);
  }

  private Expr like(SqlParser.LikeContext like, String escape) {
    return negate(like.NOT(), new Expr.Like(term(like.term(0)), term(like.term(1)), escape));
  }

  @Override
  public Expr visitBetween(SqlParser.BetweenContext between) {
    if (between.term(0) instanceof SqlParser.BetweenContext) {
      throw QueryParser.unexpected(between.BETWEEN().getSymbol());
    }
    return negate(
        between.NOT(),
        new Expr.Between(term(between.term(0)), term(between.term(1)), term(between.term(2))));
  }

  private static Expr negate(@Nullable TerminalNode not, Expr expr) {
    return not == null ? expr : new Expr.Unary(Operator.NOT, expr);
  }

  private static Expr text(SqlParser.IdentifierContext identifier) {
    return new Expr.Literal(new JsonString(identifier.getText()));
  }

  private static Span span(ParserRuleContext context) {
    return QueryParser.spanOf(context.start, context.stop);
  }
}
