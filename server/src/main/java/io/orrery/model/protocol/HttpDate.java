package io.orrery.model.protocol;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** Dates as headers carry them: {@code Thu, 01 Jan 1970 00:00:00 GMT}. */
public final class HttpDate {
  private HttpDate() {}

  public static String format(Instant instant) {
    return Writing.FORMAT.format(instant);
  }

  public static Optional<Instant> parse(String text) {
    try {
      return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** Loaded on first use, since it needs locale data and a server seldom writes a date. */
  private static final class Writing {
    static final DateTimeFormatter FORMAT =
        DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
  }
}
