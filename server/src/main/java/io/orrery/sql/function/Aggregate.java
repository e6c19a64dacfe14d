package io.orrery.sql.function;

import io.orrery.model.JsonValue;
import io.orrery.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Optional;

/** The aggregate functions. Each takes one argument and skips undefined values. */
public enum Aggregate {
  COUNT("Count"),
  COUNTIF("CountIf"),
  SUM("Sum"),
  AVG("Average"),
  MIN("Min"),
  MAX("Max"),
  MAKELIST("MakeList"),
  MAKESET("MakeSet");

  private final String planName;

  Aggregate(String planName) {
    this.planName = planName;
  }

  /** The aggregate that an expression calls, if it is such a call. */
  public static Optional<Aggregate> of(Expr expr) {
    if (!(expr instanceof Expr.Call call) || call.isUdf()) {
      return Optional.empty();
    }
    return Arrays.stream(values())
        .filter(one -> one.name().equalsIgnoreCase(call.name()))
        .findAny();
  }

  /** What a query plan calls it. */
  public String planName() {
    return planName;
  }

  public Accumulator newAccumulator() {
    return switch (this) {
      case COUNT -> new Accumulators.Count(JsonValue::isDefined);
      case COUNTIF -> new Accumulators.Count(JsonValue::isTrue);
      case SUM -> new Accumulators.Sum(false);
      case AVG -> new Accumulators.Sum(true);
      case MIN -> new Accumulators.Extreme(-1);
      case MAX -> new Accumulators.Extreme(1);
      case MAKELIST -> new Accumulators.Gather(new ArrayList<>());
      case MAKESET -> new Accumulators.Gather(new LinkedHashSet<>());
    };
  }
}
