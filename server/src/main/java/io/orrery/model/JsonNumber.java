package io.orrery.model;

/**
 * A number. Numbers compare as doubles, but a 64-bit integer also keeps its exact digits, so that
 * ticks and large identifiers come back as they were written.
 */
public final class JsonNumber implements JsonValue {
  private static final double TWO_TO_THE_63 = 0x1p63;

  private final double value;
  private final long exact;
  private final boolean isLong;

  private JsonNumber(double value, long exact, boolean isLong) {
    this.value = value;
    this.exact = exact;
    this.isLong = isLong;
  }

  public static JsonNumber of(long value) {
    return new JsonNumber((double) value, value, true);
  }

  public static JsonNumber of(double value) {
    boolean whole = Math.rint(value) == value && value >= -TWO_TO_THE_63 && value < TWO_TO_THE_63;
    return new JsonNumber(value, (long) value, whole);
  }

  /** A number that is written with a fraction even if it is whole, as in {@code 1.0}. */
  public static JsonNumber decimal(double value) {
    return new JsonNumber(value, (long) value, false);
  }

  public double value() {
    return value;
  }

  /** Whether this is a whole number that fits 64 signed bits. */
  public boolean isLong() {
    return isLong;
  }

  /** The exact value if {@link #isLong()}; otherwise the value cut towards zero. */
  public long longValue() {
    return exact;
  }

  @Override
  public JsonType type() {
    return JsonType.NUMBER;
  }

  /** Numeric order, in which the two zeros are equal and NaN comes last. */
  public int compareWith(JsonNumber other) {
    return Double.compare(value + 0.0, other.value + 0.0);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof JsonNumber number && compareWith(number) == 0;
  }

  @Override
  public int hashCode() {
    return Double.hashCode(value + 0.0);
  }

  @Override
  public String toString() {
    return Double.isFinite(value) ? Json.toText(this) : Double.toString(value);
  }
}
