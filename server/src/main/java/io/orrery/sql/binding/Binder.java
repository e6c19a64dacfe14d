package io.orrery.sql.binding;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.search.SearchPolicy;
import io.orrery.sql.function.Aggregate;
import io.orrery.sql.function.Builtin;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Select;
import io.orrery.sql.syntax.Span;
import io.orrery.sql.syntax.SqlError;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a syntax tree and resolves its names. */
public final class Binder {
  private static final int MAX_UDFS = 10;

  private final Bindings bindings = new Bindings();
  private final Map<String, JsonValue> pathValues;
  private final SearchPolicy search;
  private Map<String, Select> computedProperties;

  private Binder(
      Map<String, Select> computedProperties,
      SearchPolicy search,
      Map<String, JsonValue> pathValues) {
    this.search = search;
    this.computedProperties = computedProperties;
    this.pathValues = pathValues;
  }

  /**
   * Binds an outermost query.
   *
   * @param pathValues the values of the parameters that stand for property names
   */
  public static Bindings bind(
      Select select,
      Map<String, Select> computedProperties,
      SearchPolicy search,
      Map<String, JsonValue> pathValues) {
    var binder = new Binder(computedProperties, search, pathValues);
    binder.select(select, Scope.EMPTY, true);
    binder.spotWholeItem(select);
    return binder.bindings;
  }

  private void select(Select select, Scope outer, boolean overContainer) {
    Rules.checkClauses(select);
    Scope scope = outer;
    Set<String> aliases = new HashSet<>();
    for (int i = 0; i < select.sources().size(); i++) {
      Select.Source source = select.sources().get(i);
      Variable variable = declare(source, scope, overContainer && i == 0);
      String alias = Aliases.of(source);
      if (alias != null && !aliases.add(alias)) {
        throw SqlError.DUPLICATE_NAME.at(
            source.span(), "The input set '%s' is specified more than once.", alias);
      }
      if (overContainer && i == 0 && bindings.readsItems && bindings.innerStage(select) == null) {
        scope = scope.with(Aliases.ITEM, Variable.ITEM);
      }
      scope = scope.with(alias == null ? "*" : alias, variable);
    }
    if (select.where() != null) {
      expr(select.where(), scope, null);
    }
    for (Expr key : select.groupBy()) {
      if (Rules.holdsAggregateOrSubquery(key)) {
        throw SqlError.MISPLACED_AGGREGATE.at(
            Span.NONE, "Cannot use an aggregate or a subquery in the GROUP BY clause.");
      }
      expr(key, scope, null);
    }
    List<Expr.Call> aggregates = new ArrayList<>();
    Expr output = Aliases.output(select.projection(), scope);
    expr(output, scope, aggregates);
    bindings.outputs.put(select, output);
    bindings.aggregates.put(select, aggregates);
    Select.OrderBy order = select.orderBy();
    if (order != null && order.rank()) {
      rank(select, order, scope);
    } else if (order != null) {
      orderBy(order, scope);
    }
  }

  private Variable declare(Select.Source source, Scope scope, boolean overContainer) {
    Expr input = source.input();
    Expr definition = null;
    if (input instanceof Expr.Subquery subquery) {
      Select inner = subquery.select();
      Rules.checkSubquery(inner);
      select(inner, scope, overContainer);
      boolean combinesItems =
          overContainer && (inner.distinct() || bindings.innerStage(inner) != null);
      definition = combinesItems || bindings.isGrouped(inner) ? null : bindings.output(inner);
    } else {
      expr(input, overContainer ? scope.with(Aliases.rootName(input), Variable.ITEM) : scope, null);
      bindings.readsItems |= overContainer;
      if (bindings.isItem(input) && !source.iterates()) {
        bindings.reads.remove(input);
      }
    }
    ItemPath path = bindings.pathOf(definition == null ? input : definition);
    Variable variable =
        source.iterates()
            ? new Variable(bindings.slotCount, path == null ? null : path.element(), null)
            : new Variable(bindings.slotCount, path, definition);
    bindings.slotCount++;
    bindings.declarations.put(source, variable);
    return variable;
  }

  private void rank(Select select, Select.OrderBy order, Scope scope) {
    if (bindings.isGrouped(select)) {
      throw RankRules.barred(SqlError.UNSUPPORTED, "An aggregate is", order);
    }
    for (Expr component : RankRules.components(select)) {
      if (component.calls(Scores.FULL_TEXT_SCORE)) {
        Rules.builtin((Expr.Call) component);
        component.operands().forEach(operand -> expr(operand, scope, null));
      } else {
        expr(component, scope, null);
      }
    }
    Expr weights = RankRules.weights(select);
    if (weights != null) {
      expr(weights, scope, null);
    }
  }

  private void orderBy(Select.OrderBy order, Scope scope) {
    for (Select.SortKey key : order.keys()) {
      expr(key.expr(), scope, null);
      if (Scores.isSortKey(key.expr())) {
        RankRules.checkSortKey(key, order);
      } else if (bindings.pathOf(key.expr()) == null && bindings.computed(key.expr()) == null) {
        throw SqlError.ORDER_BY_EXPRESSION.at(
            order.span(),
            "Unsupported ORDER BY clause. ORDER BY item expression could not be mapped to a"
                + " document path.");
      }
    }
  }

  /** Binds an expression. Its aggregates go into the list, and are refused if there is none. */
  private void expr(Expr expr, Scope scope, @Nullable List<Expr.Call> aggregates) {
    boolean constant = !(expr instanceof Expr.Call call) || call(call, aggregates);
    for (Expr operand : expr.operands()) {
      expr(operand, scope, aggregates);
      constant &= bindings.isConstant(operand);
    }
    if (expr instanceof Expr.Name name) {
      Variable variable = scope.resolve(name);
      bindings.references.put(name, variable);
      place(name, variable.path());
    } else if (expr instanceof Expr.Subquery subquery) {
      Rules.checkSubquery(subquery.select());
      select(subquery.select(), scope, false);
    } else if (constant) {
      bindings.constants.add(expr);
    }
    if (expr instanceof Expr.Member member) {
      member(member);
    } else if (expr instanceof Expr.ObjectOf object) {
      Rules.checkNames(object);
    } else if (expr instanceof Expr.Call call) {
      bindings.sites.put(call, CallSites.of(call, bindings, search));
      if (asksOnlyIfItemExists(call)) {
        bindings.reads.remove(call.operands().get(0));
      }
    }
  }

  /** The ORDER BY rewrite of {@code SELECT VALUE c} asks this, and should not cost a full parse. */
  private boolean asksOnlyIfItemExists(Expr.Call call) {
    return call.calls("IS_DEFINED") && bindings.isItem(call.operands().get(0));
  }

  /** Checks a call, and says whether constant arguments would make it constant. */
  private boolean call(Expr.Call call, @Nullable List<Expr.Call> aggregates) {
    if (call.isUdf()) {
      bindings.udfNames.add(call.name());
      if (bindings.udfNames.size() > MAX_UDFS) {
        throw SqlError.UNSUPPORTED.at(
            call.span(), "A query can call at most %d user-defined functions.", MAX_UDFS);
      }
      return false;
    }
    if (Aggregate.of(call).isEmpty()) {
      Builtin function = Rules.builtin(call);
      if (function.body() == null) {
        throw RankRules.misplaced(call, function);
      }
      return function.isDeterministic();
    }
    if (aggregates == null) {
      throw SqlError.MISPLACED_AGGREGATE.at(
          call.span(), "An aggregate function is only allowed in the select list.");
    }
    Rules.checkAggregate(call);
    aggregates.add(call);
    return false;
  }

  private void member(Expr.Member member) {
    if (!bindings.isConstant(member.key())) {
      throw SqlError.UNSUPPORTED.at(
          member.span(),
          "The specified query includes 'member indexer' which is currently not supported.");
    }
    JsonValue key = keyOf(member);
    ItemPath target = bindings.pathOf(member.target());
    if (target == null) {
      Expr value = propertyOfSubquery(member.target(), key);
      place(member, value == null ? null : bindings.pathOf(value));
      return;
    }
    if (key instanceof JsonString name) {
      Select definition = target.isRoot() ? computedProperties.get(name.value()) : null;
      if (definition == null) {
        place(member, target.property(name.value()));
      } else {
        computed(member, new Bindings.Computed(name.value(), definition));
      }
      bindings.reads.remove(member.target());
    } else if (key instanceof JsonNumber) {
      place(member, target.element());
    }
  }

  private JsonValue keyOf(Expr.Member member) {
    if (member.key() instanceof Expr.Parameter parameter) {
      return pathValues.getOrDefault(parameter.name(), UNDEFINED);
    }
    return member.key() instanceof Expr.Literal literal ? literal.value() : UNDEFINED;
  }

  /** In {@code FROM (SELECT c.a AS b FROM c) x}, what {@code x.b} stands for. */
  private @Nullable Expr propertyOfSubquery(Expr target, JsonValue key) {
    Expr value = target;
    while (value instanceof Expr.Name name) {
      value = bindings.variable(name).definition();
    }
    if (value instanceof Expr.ObjectOf object && key instanceof JsonString name) {
      int index = object.names().indexOf(name.value());
      return index < 0 ? null : object.operands().get(index);
    }
    return null;
  }

  private void computed(Expr.Member member, Bindings.Computed property) {
    bindings.computed.put(member, property);
    if (!bindings.outputs.containsKey(property.definition())) {
      // A definition sees only stored properties, so it cannot refer to itself.
      Map<String, Select> all = computedProperties;
      computedProperties = Map.of();
      select(property.definition(), Scope.EMPTY, true);
      computedProperties = all;
    }
  }

  private void place(Expr expr, @Nullable ItemPath path) {
    if (path != null) {
      bindings.paths.put(expr, path);
      bindings.reads.put(expr, path);
    }
  }

  /** An item that is only passed through to the result need not be parsed. */
  private void spotWholeItem(Select select) {
    Expr last = bindings.output(select);
    if (last instanceof Expr.ObjectOf object && !object.operands().isEmpty()) {
      last = object.operands().get(object.operands().size() - 1);
    }
    if (bindings.isItem(last) && !select.distinct() && !bindings.isGrouped(select)) {
      bindings.returnsItem = true;
      bindings.reads.remove(last);
    }
  }
}
