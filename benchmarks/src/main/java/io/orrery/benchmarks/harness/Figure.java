package io.orrery.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;

/** A measured amount and its unit. */
public record Figure(double value, String unit) {
  private static final MathContext SHOWN_DIGITS = new MathContext(3);

  public static Figure rate(long count, Duration time) {
    return new Figure(count * 1e9 / time.toNanos(), "/s");
  }

  public static Figure time(Duration time) {
    return new Figure(time.toNanos() / 1e6, " ms");
  }

  public static Figure megabytes(long bytes) {
    return new Figure(bytes / 1e6, " MB");
  }

  public static Figure number(double value) {
    return new Figure(value, "");
  }

  @Override
  public String toString() {
    BigDecimal shown = BigDecimal.valueOf(value).round(SHOWN_DIGITS).stripTrailingZeros();
    return String.format(Locale.ROOT, "%,." + Math.max(0, shown.scale()) + "f%s", shown, unit);
  }
}
