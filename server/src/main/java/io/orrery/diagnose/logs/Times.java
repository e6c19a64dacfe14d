package io.orrery.diagnose.logs;

import io.orrery.diagnose.logs.LogOptions.DateOrder;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one file's times, to the second. Millions of rows share a few dates and endings, so only
 * the clock between them is read each time.
 */
final class Times {
  private static final long DAY = 86_400;
  private static final int HOUR = 3600;
  private static final int MAX_REMEMBERED = 10_000;
  private static final long FIRST_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(2080, 1, 1).toEpochDay();
  private static final long SPREADSHEET_DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();

  private static final Pattern DOTTED_CLOCK =
      Pattern.compile("(?<=\\s\\d\\d?)\\.(\\d\\d)\\.(?=\\d\\d(?:\\D|$))");
  private static final Pattern MORNING =
      Pattern.compile("(?i)(?<![a-z])a\\.?\\h?m(?![a-z])|午前|上午|오전");
  private static final Pattern AFTERNOON =
      Pattern.compile("(?i)(?<![a-z])p\\.?\\h?m(?![a-z])|午後|下午|오후");
  private static final Pattern ZONE =
      Pattern.compile("(?i)\\h*(?:z|utc|gmt)?\\h*(?:([+-])(\\d\\d?):?(\\d\\d)?)?\\h*");

  /**
   * What stands before or after the clock: its seconds since the epoch, and its half of the day.
   */
  private record Part(long seconds, boolean morning, boolean afternoon) {
    Part(long seconds, String text) {
      this(seconds, MORNING.matcher(text).find(), AFTERNOON.matcher(text).find());
    }
  }

  private final Supplier<Optional<DateOrder>> order;
  private final Map<String, Part> dates = new HashMap<>();
  private final Map<String, Part> endings = new HashMap<>();

  Times(Supplier<Optional<DateOrder>> order) {
    this.order = order;
  }

  /** What stands before the clock. */
  static String datePart(String text) {
    int colon = text.indexOf(':');
    return colon < 0 ? text : text.substring(0, hourStart(text, colon));
  }

  /**
   * The seconds since the epoch.
   *
   * @param exact whether a time without seconds is of no use
   */
  long parse(String text, boolean exact) {
    long seconds = read(text, exact);
    if (seconds < FIRST_DAY * DAY || seconds > LAST_DAY * DAY) {
      throw new UnreadableCell(text, "is not a time between the years 2000 and 2080.");
    }
    return seconds;
  }

  private long read(String text, boolean exact) {
    int colon = text.indexOf(':');
    if (colon < 0) {
      return withoutColon(text, exact);
    }
    int start = hourStart(text, colon);
    boolean hasSeconds = text.startsWith(":", colon + 3);
    if (start == 0) {
      throw lacks(text, "date");
    }
    Part date = remembered(dates, text.substring(0, start), this::date);
    if (exact && !hasSeconds) {
      throw lacks(text, "seconds");
    }
    int end = colon + (hasSeconds ? 6 : 3);
    int hour = digits(text, start, colon, 23);
    int clock = 60 * digits(text, colon + 1, colon + 3, 59);
    clock += hasSeconds ? digits(text, colon + 4, end, 60) : 0;
    Part ending = remembered(endings, text.substring(afterFraction(text, end)), Times::ending);
    if (date.afternoon() || ending.afternoon()) {
      hour = hour % 12 + 12;
    } else if (date.morning() || ending.morning()) {
      hour %= 12;
    }
    return date.seconds() + (long) hour * HOUR + clock + ending.seconds();
  }

  private long withoutColon(String text, boolean exact) {
    if (text.matches("\\d{10}(\\d{3}|[.,]\\d+)?")) {
      return Long.parseLong(text.substring(0, 10));
    }
    if (text.matches("\\d{5}([.,]\\d+)?")) {
      double days = Double.parseDouble(text.replace(',', '.')) + SPREADSHEET_DAY_ZERO;
      // A whole second seldom has an exact fraction of a day, and may be written just below it.
      return (long)
          (days * DAY + 0.0005 + Math.min(0.5, DAY * Math.pow(10, 6 - text.length()) / 2));
    }
    Matcher dotted = DOTTED_CLOCK.matcher(text);
    if (dotted.find()) {
      return read(dotted.replaceFirst(":$1:"), exact);
    }
    Part date = remembered(dates, text, this::date);
    if (exact) {
      throw lacks(text, "time of day");
    }
    return date.seconds();
  }

  private static UnclearCell lacks(String text, String what) {
    return new UnclearCell(
        text,
        "has no "
            + what
            + ", and budgets are spent by the second. A spreadsheet drops parts of a time when it"
            + " saves: use the original export, or format the column as yyyy-mm-dd hh:mm:ss.");
  }

  private Part date(String text) {
    return new Part(Dates.epochDay(text, order) * DAY, text);
  }

  private static Part ending(String text) {
    String rest = AFTERNOON.matcher(MORNING.matcher(text).replaceAll("")).replaceAll("");
    Matcher zone = ZONE.matcher(rest.replace(".", ""));
    if (!zone.matches()) {
      throw new UnreadableCell(
          text.strip(), "is not a time zone. Use UTC, or an offset as +01:00.");
    }
    if (zone.group(1) == null) {
      return new Part(0, text);
    }
    int minutes = zone.group(3) == null ? 0 : Integer.parseInt(zone.group(3));
    int offset = Integer.parseInt(zone.group(2)) * HOUR + minutes * 60;
    return new Part(zone.group(1).equals("+") ? -offset : offset, text);
  }

  private static Part remembered(
      Map<String, Part> known, String text, Function<String, Part> reader) {
    if (known.size() > MAX_REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(text, reader);
  }

  private static int hourStart(String text, int colon) {
    int start = colon;
    while (start > Math.max(0, colon - 2) && isDigit(text, start - 1)) {
      start--;
    }
    return start;
  }

  private static int afterFraction(String text, int clockEnd) {
    int end = clockEnd;
    if ((text.startsWith(".", end) || text.startsWith(",", end)) && isDigit(text, end + 1)) {
      do {
        end++;
      } while (isDigit(text, end));
    }
    return end;
  }

  private static int digits(String text, int from, int to, int most) {
    boolean sound = from < to && isDigit(text, from) && isDigit(text, to - 1);
    int value = sound ? Integer.parseInt(text, from, to, 10) : Integer.MAX_VALUE;
    if (value > most) {
      throw new UnreadableCell(text, "is not a time.");
    }
    return value;
  }

  private static boolean isDigit(String text, int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }
}
