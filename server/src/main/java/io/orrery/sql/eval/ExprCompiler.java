package io.orrery.sql.eval;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.sql.binding.Bindings;
import io.orrery.sql.function.Builtin;
import io.orrery.sql.function.Builtins;
import io.orrery.sql.function.CallSite;
import io.orrery.sql.function.Operators;
import io.orrery.sql.function.Patterns;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.Operator;
import io.orrery.sql.syntax.Span;
import io.orrery.sql.syntax.SqlError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles expressions to closures. */
final class ExprCompiler implements Expr.Visitor<Evaluator> {
  private final Compiler compiler;
  private final Bindings bindings;
  private final @Nullable GroupScope group;

  ExprCompiler(Compiler compiler, @Nullable GroupScope group) {
    this.compiler = compiler;
    this.bindings = compiler.bindings();
    this.group = group;
  }

  @Nullable GroupScope group() {
    return group;
  }

  Evaluator compile(Expr expr) {
    if (bindings.isConstant(expr)) {
      return expr instanceof Expr.Literal literal ? literal(literal) : once(expr.accept(this));
    }
    compiler.countNode();
    if (group != null) {
      Integer slot = group.slotOf(expr);
      if (slot != null) {
        return slot(slot);
      }
      group.checkVisible(expr);
    }
    return expr.accept(this);
  }

  Evaluator[] compileAll(List<Expr> exprs) {
    var evaluators = new Evaluator[exprs.size()];
    for (int i = 0; i < evaluators.length; i++) {
      evaluators[i] = compile(exprs.get(i));
    }
    return evaluators;
  }

  private static Evaluator slot(int slot) {
    return frame -> frame.slots[slot];
  }

  private Evaluator once(Evaluator constant) {
    int slot = compiler.newSlot();
    return frame -> {
      if (frame.slots[slot] == null) {
        frame.slots[slot] = constant.evaluate(frame);
      }
      return frame.slots[slot];
    };
  }

  @Override
  public Evaluator literal(Expr.Literal literal) {
    JsonValue value = literal.value();
    return frame -> value;
  }

  @Override
  public Evaluator parameter(Expr.Parameter parameter) {
    return frame -> frame.parameters.getOrDefault(parameter.name(), UNDEFINED);
  }

  @Override
  public Evaluator name(Expr.Name name) {
    return slot(bindings.variable(name).slot());
  }

  @Override
  public Evaluator member(Expr.Member member) {
    Bindings.Computed computed = bindings.computed(member);
    if (computed != null) {
      return compiler.computed(computed);
    }
    Evaluator target = compile(member.target());
    if (member.key() instanceof Expr.Literal literal && literal.value() instanceof JsonString key) {
      String name = key.value();
      return frame -> target.evaluate(frame).get(name);
    }
    Evaluator key = compile(member.key());
    return frame -> Operators.member(target.evaluate(frame), key.evaluate(frame));
  }

  @Override
  public Evaluator unary(Expr.Unary unary) {
    Operator operator = unary.operator();
    Evaluator operand = compile(unary.operand());
    return frame -> Operators.apply(operator, operand.evaluate(frame));
  }

  @Override
  public Evaluator binary(Expr.Binary binary) {
    Operator operator = binary.operator();
    Evaluator left = compile(binary.left());
    Evaluator right = compile(binary.right());
    if (operator.isComparison()) {
      return frame -> compare(operator, left.evaluate(frame), right.evaluate(frame), frame);
    }
    if (operator == Operator.COALESCE) {
      return frame -> {
        JsonValue value = left.evaluate(frame);
        return value.isDefined() ? value : right.evaluate(frame);
      };
    }
    return frame ->
        Operators.apply(operator, left.evaluate(frame), right.evaluate(frame), frame.environment);
  }

  private static JsonValue compare(
      Operator operator, JsonValue left, JsonValue right, Frame frame) {
    if (left.type() == right.type()) {
      frame.environment.spendOnComparing(right);
    }
    return Operators.compare(operator, left, right);
  }

  @Override
  public Evaluator logical(Expr.Logical logical) {
    Evaluator[] operands = compileAll(logical.operands());
    boolean isAnd = logical.isAnd();
    JsonBoolean decisive = JsonBoolean.of(!isAnd);
    return frame -> {
      JsonValue result = JsonBoolean.of(isAnd);
      for (int i = 0; i < operands.length && result != decisive; i++) {
        result = Operators.logical(isAnd, result, operands[i].evaluate(frame));
      }
      return result;
    };
  }

  @Override
  public Evaluator conditional(Expr.Conditional conditional) {
    Evaluator condition = compile(conditional.condition());
    Evaluator then = compile(conditional.then());
    Evaluator otherwise = compile(conditional.otherwise());
    return frame -> (condition.evaluate(frame).isTrue() ? then : otherwise).evaluate(frame);
  }

  @Override
  public Evaluator in(Expr.In in) {
    Evaluator needle = compile(in.value());
    Evaluator[] candidates = compileAll(in.candidates());
    Function<Frame, Collection<JsonValue>> list =
        frame -> Arrays.asList(Evaluator.evaluateAll(candidates, frame));
    Function<Frame, Collection<JsonValue>> haystack =
        in.candidates().stream().allMatch(bindings::isConstant) ? asSetOnce(list) : list;
    return frame -> {
      JsonValue value = needle.evaluate(frame);
      frame.environment.spendOnComparing(value);
      return value.isDefined() ? JsonBoolean.of(haystack.apply(frame).contains(value)) : UNDEFINED;
    };
  }

  private Function<Frame, Collection<JsonValue>> asSetOnce(
      Function<Frame, Collection<JsonValue>> constants) {
    Integer slot = compiler.newSlot();
    return frame -> {
      Set<JsonValue> set = frame.sets.get(slot);
      if (set == null) {
        set = new HashSet<>(constants.apply(frame));
        frame.sets.put(slot, set);
      }
      return set;
    };
  }

  @Override
  public Evaluator between(Expr.Between between) {
    Evaluator subject = compile(between.value());
    Evaluator low = compile(between.low());
    Evaluator high = compile(between.high());
    return frame -> {
      JsonValue value = subject.evaluate(frame);
      return Operators.logical(
          true,
          compare(Operator.AT_LEAST, value, low.evaluate(frame), frame),
          compare(Operator.AT_MOST, value, high.evaluate(frame), frame));
    };
  }

  @Override
  public Evaluator like(Expr.Like like) {
    Evaluator value = compile(like.value());
    Evaluator pattern = compile(like.pattern());
    return frame ->
        Patterns.like(
            value.evaluate(frame), pattern.evaluate(frame), like.escape(), frame.environment);
  }

  @Override
  public Evaluator array(Expr.ArrayOf array) {
    Evaluator[] elements = compileAll(array.operands());
    return frame -> built(JsonArray.of(Evaluator.evaluateAll(elements, frame)), frame);
  }

  @Override
  public Evaluator object(Expr.ObjectOf object) {
    List<String> names = object.names();
    Evaluator[] values = compileAll(object.operands());
    return frame -> {
      JsonObject.Builder result = JsonObject.builder();
      for (int i = 0; i < values.length; i++) {
        result.put(names.get(i), values[i].evaluate(frame));
      }
      return built(result.build(), frame);
    };
  }

  private static JsonValue built(JsonValue value, Frame frame) {
    frame.environment.weigh(value);
    return value;
  }

  @Override
  public Evaluator call(Expr.Call call) {
    Evaluator[] arguments = compileAll(call.operands());
    if (call.isUdf()) {
      return frame ->
          frame
              .environment
              .context()
              .callUdf(call.name(), List.of(Evaluator.evaluateAll(arguments, frame)));
    }
    Builtin builtin = Builtins.find(call.name()).orElseThrow();
    CallSite site = bindings.site(call);
    return frame -> builtin.call(Evaluator.evaluateAll(arguments, frame), frame.environment, site);
  }

  @Override
  public Evaluator subquery(Expr.Subquery subquery) {
    Expr.Use use = subquery.use();
    if (use == Expr.Use.ALL) {
      Rows counterexamples = compiler.counterexamples(subquery.select(), this);
      return frame -> JsonBoolean.of(counterexamples.forEach(frame, row -> false));
    }
    Stage stage = compiler.stage(subquery.select(), this, null);
    return switch (use) {
      case EXISTS -> frame -> JsonBoolean.of(!stage.forEachResult(frame, result -> false));
      case ARRAY -> frame -> built(results(stage, frame, Integer.MAX_VALUE), frame);
      case FIRST -> frame -> results(stage, frame, 1).get(0);
      case LAST -> frame -> last(results(stage, frame, Integer.MAX_VALUE));
      default -> frame -> only(results(stage, frame, 2));
    };
  }

  private static JsonArray results(Stage stage, Frame frame, int limit) {
    List<JsonValue> results = new ArrayList<>();
    stage.forEachResult(frame, result -> results.add(result) && results.size() < limit);
    return new JsonArray(results);
  }

  private static JsonValue last(JsonArray results) {
    return results.get(results.size() - 1);
  }

  private static JsonValue only(JsonArray results) {
    if (results.size() > 1) {
      throw SqlError.UNSUPPORTED.at(
          Span.NONE, "A scalar subquery returned more than one row. Use ARRAY(SELECT ...).");
    }
    return results.get(0);
  }
}
