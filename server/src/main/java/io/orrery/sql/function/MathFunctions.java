package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;

/** Functions on floating-point numbers and on 64-bit integers. */
final class MathFunctions {
  private MathFunctions() {}

  static void register(Builtins.Registrar functions) {
    unary(functions, "ABS", Math::abs);
    unary(functions, "SIGN", Math::signum);
    unary(functions, "CEILING", Math::ceil);
    unary(functions, "FLOOR", Math::floor);
    unary(functions, "TRUNC", MathFunctions::truncate);
    unary(functions, "ROUND", MathFunctions::round);
    unary(functions, "SQRT", Math::sqrt);
    unary(functions, "SQUARE", value -> value * value);
    unary(functions, "EXP", Math::exp);
    unary(functions, "LOG10", Math::log10);
    unary(functions, "SIN", Math::sin);
    unary(functions, "COS", Math::cos);
    unary(functions, "TAN", Math::tan);
    unary(functions, "COT", value -> 1 / Math.tan(value));
    unary(functions, "ASIN", Math::asin);
    unary(functions, "ACOS", Math::acos);
    unary(functions, "ATAN", Math::atan);
    unary(functions, "DEGREES", Math::toDegrees);
    unary(functions, "RADIANS", Math::toRadians);
    functions.add("PI", "", args -> JsonNumber.of(Math.PI));
    functions.add(
        "POWER",
        "number number",
        args -> Operators.number(Math.pow(args.number(0), args.number(1))));
    functions.add(
        "ATN2",
        "number number",
        args -> Operators.number(Math.atan2(args.number(0), args.number(1))));
    functions.add("LOG", "number number?", MathFunctions::log);
    functions.add("NumberBin", "number number?", MathFunctions::bin);

    integer(functions, "IntAdd", Long::sum);
    integer(functions, "IntSub", (left, right) -> left - right);
    integer(functions, "IntMul", (left, right) -> left * right);
    integer(functions, "IntBitAnd IntBitwiseAnd", (left, right) -> left & right);
    integer(functions, "IntBitOr IntBitwiseOr", (left, right) -> left | right);
    integer(functions, "IntBitXor IntBitwiseXor", (left, right) -> left ^ right);
    integer(functions, "IntBitLeftShift IntBitwiseLeftShift", (left, right) -> left << right);
    integer(functions, "IntBitRightShift IntBitwiseRightShift", (left, right) -> left >> right);
    functions.add("IntBitNot IntBitwiseNot", "integer", args -> JsonNumber.of(~args.integer(0)));
    functions.add("IntDiv", "integer integer", args -> divide(args, (left, right) -> left / right));
    functions.add("IntMod", "integer integer", args -> divide(args, (left, right) -> left % right));
  }

  private static void unary(Builtins.Registrar functions, String name, DoubleUnaryOperator body) {
    functions.add(name, "number", args -> Operators.number(body.applyAsDouble(args.number(0))));
  }

  private static void integer(Builtins.Registrar functions, String names, LongBinaryOperator body) {
    functions.add(names, "integer integer", args -> apply(args, body));
  }

  private static JsonValue apply(Arguments args, LongBinaryOperator body) {
    return JsonNumber.of(body.applyAsLong(args.integer(0), args.integer(1)));
  }

  private static JsonValue divide(Arguments args, LongBinaryOperator body) {
    return args.integer(1) == 0 ? UNDEFINED : apply(args, body);
  }

  private static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  /** Halves go away from zero. */
  private static double round(double value) {
    double whole = truncate(value);
    return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
  }

  private static JsonValue log(Arguments args) {
    double natural = Math.log(args.number(0));
    return Operators.number(args.has(1) ? natural / Math.log(args.number(1)) : natural);
  }

  private static JsonValue bin(Arguments args) {
    double size = args.has(1) ? args.number(1) : 1;
    return size == 0 ? UNDEFINED : Operators.number(Math.floor(args.number(0) / size) * size);
  }
}
