package io.orrery.sql.analysis;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonType;
import io.orrery.model.JsonValue;
import io.orrery.model.search.TextField;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.eval.Program;
import io.orrery.sql.function.LikePattern;
import io.orrery.sql.function.Operators;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Operator;
import io.orrery.sql.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a filter that every item with a row in a query must match. */
final class FilterFinder {
  /** Aliases can be defined by one another, so following them all could take exponential time. */
  private static final int MAX_DEFINITIONS_FOLLOWED = 8;

  private final Bindings bindings;
  private final Map<String, JsonValue> parameters;
  private final Terms terms;
  private int definitionsFollowed;

  FilterFinder(Bindings bindings, Map<String, JsonValue> parameters, Terms terms) {
    this.bindings = bindings;
    this.parameters = parameters;
    this.terms = terms;
  }

  Loads of(Select select) {
    List<Loads> parts = new ArrayList<>();
    for (Select.Source source : select.sources()) {
      if (source.input() instanceof Expr.Subquery subquery) {
        parts.add(hasResult(subquery.select()));
      } else if (source.iterates() || !bindings.isItem(source.input())) {
        parts.add(Loads.UNKNOWN);
      }
    }
    if (select.where() != null) {
      parts.add(where(select.where(), true));
    }
    return Loads.combine(true, parts);
  }

  /** An aggregate has a result even if it has no rows. */
  private Loads hasResult(Select subquery) {
    return bindings.isGrouped(subquery) ? Loads.UNKNOWN : of(subquery).inexact();
  }

  /** The items for which an expression can be exactly true, or exactly false. */
  private Loads where(Expr expr, boolean wanted) {
    if (bindings.isConstant(expr)) {
      boolean holds = value(expr) == JsonBoolean.of(wanted);
      return new Loads(holds ? new ItemFilter.Everything() : new ItemFilter.Nothing(), true);
    }
    if (expr instanceof Expr.Unary unary && unary.operator() == Operator.NOT) {
      return where(unary.operand(), !wanted);
    }
    if (expr instanceof Expr.Logical logical) {
      List<Loads> parts = new ArrayList<>();
      for (Expr operand : logical.operands()) {
        parts.add(where(operand, wanted));
      }
      return Loads.combine(logical.isAnd() == wanted, parts);
    }
    if (expr instanceof Expr.Binary binary && binary.operator().isComparison()) {
      return compare(binary.left(), binary.operator(), binary.right(), wanted);
    }
    if (expr instanceof Expr.Between between) {
      return Loads.combine(
          wanted,
          List.of(
              compare(between.value(), Operator.AT_LEAST, between.low(), wanted),
              compare(between.value(), Operator.AT_MOST, between.high(), wanted)));
    }
    if (expr instanceof Expr.In in) {
      return in(in, wanted);
    }
    if (expr instanceof Expr.Call call && !call.isUdf()) {
      return call(call, wanted);
    }
    if (expr instanceof Expr.Like like && wanted) {
      return like(like);
    }
    if (expr instanceof Expr.Subquery subquery && wanted && subquery.use() == Expr.Use.EXISTS) {
      return hasResult(subquery.select());
    }
    return flag(expr, wanted);
  }

  /** A property, or the alias of a subquery, that is used as a condition by itself. */
  private Loads flag(Expr expr, boolean wanted) {
    ItemPath path = bindings.pathOf(expr);
    if (path != null) {
      return terms.anyOf(path, List.of(JsonBoolean.of(wanted)));
    }
    Expr definition = expr instanceof Expr.Name name ? bindings.variable(name).definition() : null;
    return definition == null || definitionsFollowed++ >= MAX_DEFINITIONS_FOLLOWED
        ? Loads.UNKNOWN
        : where(definition, wanted).inexact();
  }

  private Loads compare(Expr left, Operator written, Expr right, boolean wanted) {
    if (bindings.isConstant(left) && !bindings.isConstant(right)) {
      return compare(right, written.mirrored(), left, wanted);
    }
    if (!bindings.isConstant(right)) {
      return Loads.combine(true, List.of(isDefined(left), isDefined(right)));
    }
    Operator operator = wanted ? written : written.negated();
    ItemPath path = bindings.pathOf(left);
    if (path != null) {
      return terms.compare(path, operator, value(right));
    }
    // Azure routes ABS(c.key) = 1 to two keys, though no index serves it.
    if (terms.forKeys() && operator == Operator.EQUAL && left.calls("ABS")) {
      ItemPath argument = bindings.pathOf(left.operands().get(0));
      JsonValue value = value(right);
      return argument == null
          ? Loads.UNKNOWN
          : terms.anyOf(argument, List.of(value, Operators.apply(Operator.MINUS, value))).inexact();
    }
    return isDefined(left);
  }

  /** A comparison needs defined operands, and a scalar subquery is defined only if it has a row. */
  private Loads isDefined(Expr operand) {
    return operand instanceof Expr.Subquery subquery && subquery.use() == Expr.Use.SCALAR
        ? hasResult(subquery.select())
        : Loads.UNKNOWN;
  }

  private Loads in(Expr.In in, boolean wanted) {
    ItemPath path = bindings.pathOf(in.value());
    List<JsonValue> values = values(in.candidates());
    if (path == null || values == null) {
      return Loads.UNKNOWN;
    }
    return wanted ? terms.anyOf(path, values) : terms.noneOf(path, values);
  }

  private Loads like(Expr.Like like) {
    ItemPath path = bindings.pathOf(like.value());
    if (path == null
        || !bindings.isConstant(like.pattern())
        || !(value(like.pattern()) instanceof JsonString text)) {
      return Loads.UNKNOWN;
    }
    LikePattern pattern = LikePattern.parse(text.value(), like.escape());
    return switch (pattern.shape()) {
      case NOTHING -> terms.anyOf(path, List.of(new JsonString(pattern.prefix())));
      case ANY_TEXT -> terms.prefix(path, pattern.prefix());
      case MORE -> terms.prefix(path, pattern.prefix()).inexact();
    };
  }

  private Loads call(Expr.Call call, boolean wanted) {
    List<Expr> operands = call.operands();
    String name = call.name().toUpperCase(Locale.ROOT).replace("_TRY_", "");
    if (name.equals("ARRAY_CONTAINS") && wanted && bindings.isConstant(operands.get(0))) {
      ItemPath needle = bindings.pathOf(operands.get(1));
      return needle != null
              && operands.size() == 2
              && value(operands.get(0)) instanceof JsonArray list
          ? terms.anyOf(needle, list.elements())
          : Loads.UNKNOWN;
    }
    ItemPath path = operands.isEmpty() ? null : bindings.pathOf(operands.get(0));
    List<JsonValue> rest = path == null ? null : values(operands.subList(1, operands.size()));
    if (path == null || rest == null) {
      return Loads.UNKNOWN;
    }
    TextField text = bindings.site(call).textIndex();
    if (text != null && wanted && name.startsWith("FULLTEXTCONTAINS") && !terms.forKeys()) {
      return Loads.combine(
          !name.endsWith("ANY"), rest.stream().map(term -> Terms.words(text, term)).toList());
    }
    if (name.startsWith("IS_")) {
      return wanted ? typeTest(name, path) : Terms.not(typeTest(name, path));
    }
    return wanted ? function(name, path, rest) : Loads.UNKNOWN;
  }

  private Loads typeTest(String name, ItemPath path) {
    return switch (name) {
      case "IS_DEFINED" -> terms.defined(path);
      case "IS_BOOL", "IS_BOOLEAN" -> terms.ofType(path, JsonType.BOOLEAN);
      case "IS_NULL", "IS_NUMBER", "IS_STRING", "IS_ARRAY", "IS_OBJECT" ->
          terms.ofType(path, JsonType.valueOf(name.substring("IS_".length())));
      default -> Loads.UNKNOWN;
    };
  }

  private Loads function(String name, ItemPath path, List<JsonValue> rest) {
    boolean plain = rest.size() == 1 || (rest.size() == 2 && rest.get(1) == JsonBoolean.FALSE);
    String text = plain && rest.get(0) instanceof JsonString string ? string.value() : null;
    return switch (name) {
      case "STARTSWITH" -> text == null ? Loads.UNKNOWN : terms.prefix(path, text);
      case "STRINGEQUALS" -> text == null ? Loads.UNKNOWN : terms.anyOf(path, rest.subList(0, 1));
      case "ARRAY_CONTAINS" ->
          plain ? contains(path, rest.get(0)) : contains(path, rest.get(0)).inexact();
      case "ARRAY_CONTAINS_ANY" -> terms.containsAnyOf(path, rest);
      case "ARRAY_CONTAINS_ALL" ->
          Loads.combine(true, rest.stream().map(value -> contains(path, value)).toList());
      default -> Loads.UNKNOWN;
    };
  }

  /** Whether an object must match in whole or in part, some element has each of its properties. */
  private Loads contains(ItemPath array, JsonValue value) {
    if (!(value instanceof JsonObject object)) {
      return terms.containsAnyOf(array, List.of(value));
    }
    List<Loads> parts = new ArrayList<>();
    object
        .members()
        .forEach(
            (name, part) -> parts.add(terms.anyOf(array.element().property(name), List.of(part))));
    return Loads.combine(true, parts).inexact();
  }

  private @Nullable List<JsonValue> values(List<Expr> exprs) {
    return exprs.stream().allMatch(bindings::isConstant)
        ? exprs.stream().map(this::value).toList()
        : null;
  }

  private JsonValue value(Expr constant) {
    return Program.constant(constant, bindings, parameters);
  }
}
