package io.orrery.diagnose.traffic;

import io.orrery.model.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Rates and times as a diagnosis gives them. */
public final class Figures {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Figures() {}

  public static String rate(double ruPerSecond) {
    return Words.format("%,.0f RU/s", ruPerSecond);
  }

  /** A second since the epoch, in UTC. */
  public static String time(long second) {
    return TIME.format(Instant.ofEpochSecond(second));
  }

  /** A figure without its last digits, which depend on the order of the rows. */
  public static double rounded(double value, int decimals) {
    double scale = Math.pow(10, decimals);
    return Math.round(value * scale) / scale;
  }
}
