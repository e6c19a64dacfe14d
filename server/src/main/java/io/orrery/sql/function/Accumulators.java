package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonOrder;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import java.util.Collection;
import java.util.function.Predicate;

/** The accumulators of the aggregates. */
final class Accumulators {
  private Accumulators() {}

  private static <T> T expect(JsonValue saved, Class<T> type) {
    if (!type.isInstance(saved)) {
      throw Failure.BAD_REQUEST.because("The saved state of an aggregate is damaged.");
    }
    return type.cast(saved);
  }

  /** Bits keep a number exact, and give the infinities a JSON form. */
  private static JsonValue bits(double value) {
    return JsonNumber.of(Double.doubleToLongBits(value));
  }

  private static double fromBits(JsonValue saved) {
    return Double.longBitsToDouble(expect(saved, JsonNumber.class).longValue());
  }

  static final class Count implements Accumulator {
    private final Predicate<JsonValue> counts;
    private long count;

    Count(Predicate<JsonValue> counts) {
      this.counts = counts;
    }

    @Override
    public void add(JsonValue value) {
      add(value, 1);
    }

    @Override
    public void add(JsonValue value, long times) {
      count += counts.test(value) ? times : 0;
    }

    @Override
    public JsonValue save() {
      return result();
    }

    @Override
    public void merge(JsonValue saved) {
      count += expect(saved, JsonNumber.class).longValue();
    }

    @Override
    public JsonValue result() {
      return JsonNumber.of(count);
    }
  }

  /** Carries its rounding error (Neumaier), so the order of the rows hardly ever shows. */
  static final class Sum implements Accumulator {
    private final boolean average;
    private double sum;
    private double error;
    private long count;
    private boolean spoiled;

    Sum(boolean average) {
      this.average = average;
    }

    @Override
    public void add(JsonValue value) {
      if (value instanceof JsonNumber number) {
        addNumber(number.value());
      } else {
        spoiled |= value.isDefined();
      }
    }

    @Override
    public void addNumber(double value) {
      accumulate(value);
      count++;
    }

    private void accumulate(double value) {
      double next = sum + value;
      error += Math.abs(sum) >= Math.abs(value) ? (sum - next) + value : (value - next) + sum;
      sum = next;
    }

    @Override
    public JsonValue save() {
      return JsonArray.of(bits(sum), bits(error), JsonNumber.of(count), JsonBoolean.of(spoiled));
    }

    @Override
    public void merge(JsonValue saved) {
      accumulate(fromBits(saved.get(0)));
      error += fromBits(saved.get(1));
      count += expect(saved.get(2), JsonNumber.class).longValue();
      spoiled |= saved.get(3).isTrue();
    }

    @Override
    public JsonValue result() {
      if (spoiled || (average && count == 0)) {
        return UNDEFINED;
      }
      double total = Double.isFinite(sum) ? sum + error : sum;
      return Operators.number(average ? total / count : total);
    }
  }

  static final class Extreme implements Accumulator {
    private final int sign;
    private JsonValue best = UNDEFINED;

    Extreme(int sign) {
      this.sign = sign;
    }

    /** Once an array or object has been seen, an empty array stands for it, and stays. */
    @Override
    public void add(JsonValue value) {
      if (!value.isDefined() || best instanceof JsonArray) {
        return;
      }
      if (!value.isPrimitive()) {
        best = JsonArray.EMPTY;
      } else if (!best.isDefined() || sign * JsonOrder.compare(value, best) > 0) {
        best = value;
      }
    }

    @Override
    public JsonValue save() {
      return best instanceof JsonNumber number && !Double.isFinite(number.value())
          ? bits(number.value())
          : JsonArray.of(best);
    }

    @Override
    public void merge(JsonValue saved) {
      add(saved instanceof JsonArray ? saved.get(0) : JsonNumber.of(fromBits(saved)));
    }

    @Override
    public JsonValue result() {
      return best.isPrimitive() ? best : UNDEFINED;
    }
  }

  static final class Gather implements Accumulator {
    private static final long MAX_BYTES = Limits.RESPONSE_BYTES;

    private final Collection<JsonValue> values;
    private long bytes;

    Gather(Collection<JsonValue> values) {
      this.values = values;
    }

    @Override
    public void add(JsonValue value) {
      if (value.isDefined() && values.add(value)) {
        bytes += Json.toBytes(value).length + 1;
      }
      if (bytes > MAX_BYTES) {
        throw Failure.BAD_REQUEST.because(
            "MakeList or MakeSet has gathered more than the 4 MB that a response can hold.");
      }
    }

    @Override
    public JsonValue save() {
      return result();
    }

    @Override
    public void merge(JsonValue saved) {
      expect(saved, JsonArray.class).elements().forEach(this::add);
    }

    @Override
    public JsonValue result() {
      return JsonArray.copyOf(values);
    }
  }
}
