package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Date strings, which are in UTC and lie in the years 1 to 9999, and their parts. */
final class Dates {
  static final long NANOS_PER_TICK = 100;
  static final long NANOS_PER_MILLI = 1_000_000;
  static final LocalDateTime EPOCH = LocalDateTime.of(1970, 1, 1, 0, 0);

  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ](\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d{1,7}))?)?"
              + "(Z|[+-]\\d\\d:\\d\\d)?");
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS'Z'", Locale.ROOT);

  private Dates() {}

  static @Nullable LocalDateTime parse(String text) {
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      return null;
    }
    String fraction = (Objects.requireNonNullElse(date.group(7), "") + "000000000").substring(0, 9);
    try {
      ZoneOffset offset = ZoneOffset.of(Objects.requireNonNullElse(date.group(8), "Z"));
      LocalDateTime time =
          LocalDate.of(field(date, 1), field(date, 2), field(date, 3))
              .atTime(field(date, 4), field(date, 5), field(date, 6), Integer.parseInt(fraction))
              .minusSeconds(offset.getTotalSeconds());
      return isInRange(time) ? time : null;
    } catch (DateTimeException impossible) {
      return null;
    }
  }

  private static int field(Matcher date, int group) {
    return date.group(group) == null ? 0 : Integer.parseInt(date.group(group));
  }

  /** The date string of a computed time, or undefined if there is no such time. */
  static JsonValue format(Supplier<LocalDateTime> computation) {
    try {
      LocalDateTime time = computation.get();
      return isInRange(time) ? new JsonString(FORMAT.format(time)) : UNDEFINED;
    } catch (DateTimeException | ArithmeticException outOfRange) {
      return UNDEFINED;
    }
  }

  private static boolean isInRange(LocalDateTime time) {
    return time.getYear() >= 1 && time.getYear() <= 9999;
  }

  static @Nullable ChronoUnit unit(String part) {
    return switch (part.toLowerCase(Locale.ROOT)) {
      case "year", "yyyy", "yy" -> ChronoUnit.YEARS;
      case "month", "mm", "m" -> ChronoUnit.MONTHS;
      case "week", "wk", "ww" -> ChronoUnit.WEEKS;
      case "day", "dd", "d" -> ChronoUnit.DAYS;
      case "hour", "hh" -> ChronoUnit.HOURS;
      case "minute", "mi", "n" -> ChronoUnit.MINUTES;
      case "second", "ss", "s" -> ChronoUnit.SECONDS;
      case "millisecond", "ms" -> ChronoUnit.MILLIS;
      case "microsecond", "mcs" -> ChronoUnit.MICROS;
      case "nanosecond", "ns" -> ChronoUnit.NANOS;
      default -> null;
    };
  }

  /** How many whole units of this many nanoseconds have passed since 1970. */
  static JsonValue count(LocalDateTime time, long unitNanos) {
    long seconds = time.toEpochSecond(ZoneOffset.UTC);
    return JsonNumber.of(
        seconds * (NANOS_PER_SECOND / unitNanos)
            + time.get(ChronoField.NANO_OF_SECOND) / unitNanos);
  }

  static JsonValue fromCount(long count, long unitNanos) {
    return format(() -> EPOCH.plus(Duration.ofNanos(unitNanos).multipliedBy(count)));
  }
}
