package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonOrder;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.sql.syntax.Operator;

/** What the operators compute. Nothing is converted: an operand of the wrong type is undefined. */
public final class Operators {
  private Operators() {}

  public static JsonValue apply(Operator operator, JsonValue operand) {
    if (operator == Operator.NOT) {
      return operand instanceof JsonBoolean ? JsonBoolean.of(!operand.isTrue()) : UNDEFINED;
    }
    if (!(operand instanceof JsonNumber number)) {
      return UNDEFINED;
    }
    return switch (operator) {
      case MINUS -> JsonNumber.of(0 - number.value());
      case COMPLEMENT -> JsonNumber.of(~toInt32(number.value()));
      default -> number;
    };
  }

  public static JsonValue apply(
      Operator operator, JsonValue left, JsonValue right, Environment environment) {
    if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
      return arithmetic(operator, first.value(), second.value());
    }
    if (operator == Operator.CONCATENATE
        && left instanceof JsonString first
        && right instanceof JsonString second) {
      environment.reserve((long) first.value().length() + second.value().length());
      return new JsonString(first.value() + second.value());
    }
    return UNDEFINED;
  }

  public static JsonValue compare(Operator operator, JsonValue left, JsonValue right) {
    if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
      // Any value can be told from null: LINQ and Entity Framework depend on `x != null`.
      boolean comparable =
          left.type() == right.type() || left == JsonNull.NULL || right == JsonNull.NULL;
      return comparable && left.isDefined() && right.isDefined()
          ? JsonBoolean.of(left.equals(right) == (operator == Operator.EQUAL))
          : UNDEFINED;
    }
    if (left.type() != right.type() || !left.isPrimitive() || isNaN(left) || isNaN(right)) {
      return UNDEFINED;
    }
    int order = JsonOrder.compare(left, right);
    return JsonBoolean.of(
        switch (operator) {
          case LESS -> order < 0;
          case AT_MOST -> order <= 0;
          case GREATER -> order > 0;
          default -> order >= 0;
        });
  }

  /** AND or OR of two values. */
  public static JsonValue logical(boolean isAnd, JsonValue left, JsonValue right) {
    JsonBoolean decisive = JsonBoolean.of(!isAnd);
    if (left == decisive || right == decisive) {
      return decisive;
    }
    return left instanceof JsonBoolean && right instanceof JsonBoolean ? left : UNDEFINED;
  }

  /** {@code target[key]}. */
  public static JsonValue member(JsonValue target, JsonValue key) {
    if (key instanceof JsonString name) {
      return target.get(name.value());
    }
    return key instanceof JsonNumber index && index.value() == (int) index.value()
        ? target.get((int) index.value())
        : UNDEFINED;
  }

  private static boolean isNaN(JsonValue value) {
    return value instanceof JsonNumber number && Double.isNaN(number.value());
  }

  private static JsonValue arithmetic(Operator operator, double left, double right) {
    return switch (operator) {
      case PLUS -> number(left + right);
      case MINUS -> number(left - right);
      case TIMES -> number(left * right);
      case DIVIDE -> number(left / right);
      case REMAINDER -> number(left % right);
      case BIT_AND -> number(toInt32(left) & toInt32(right));
      case BIT_OR -> number(toInt32(left) | toInt32(right));
      case BIT_XOR -> number(toInt32(left) ^ toInt32(right));
      case SHIFT_LEFT -> number(toInt32(left) << toInt32(right));
      case SHIFT_RIGHT -> number(toInt32(left) >> toInt32(right));
      case SHIFT_RIGHT_UNSIGNED ->
          JsonNumber.of(Integer.toUnsignedLong(toInt32(left) >>> toInt32(right)));
      default -> UNDEFINED;
    };
  }

  /** A computed number. Adding zero turns a negative zero into a plain one. */
  static JsonNumber number(double value) {
    return JsonNumber.of(value + 0.0);
  }

  /** JavaScript's conversion, which wraps where Java's cast would saturate. */
  private static int toInt32(double value) {
    return (int) (long) (value % 0x1p32);
  }
}
