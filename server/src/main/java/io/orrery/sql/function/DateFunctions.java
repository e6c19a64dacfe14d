package io.orrery.sql.function;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Functions on date strings. A bad date or part gives undefined. */
final class DateFunctions {
  private static final int FIRST_ORIGIN_YEAR = 1601;
  private static final Pattern FORMAT_TOKEN =
      Pattern.compile("\\\\.|y+|M+|d+|H+|h+|m+|s+|t+|f{1,7}|F{1,7}", Pattern.DOTALL);

  private DateFunctions() {}

  static void register(Builtins.Registrar functions) {
    functions.add("DateTimeAdd", "string integer string", DateFunctions::add);
    functions.add("DateTimeDiff", "string string string", DateFunctions::difference);
    functions.add("DateTimeBin", "string string integer? string?", DateFunctions::bin);
    functions.add("DateTimePart", "string string", args -> part(args.string(0), args.string(1)));
    for (String name : List.of("YEAR", "MONTH", "DAY")) {
      functions.add(name, "string", args -> part(name, args.string(0)));
    }
    functions.add(
        "DateTimeFromParts",
        "integer integer integer integer? integer? integer? integer?",
        args -> Dates.format(() -> fromParts(args)));
    functions.add("DateTimeFormat", "string string", DateFunctions::format);
    counts(functions, "Timestamp", Dates.NANOS_PER_MILLI);
    counts(functions, "Ticks", Dates.NANOS_PER_TICK);
  }

  private static void counts(Builtins.Registrar functions, String unit, long unitNanos) {
    functions.add(
        unit + "ToDateTime", "integer", args -> Dates.fromCount(args.integer(0), unitNanos));
    functions.add(
        "DateTimeTo" + unit,
        "string",
        args -> {
          LocalDateTime time = Dates.parse(args.string(0));
          return time == null ? UNDEFINED : Dates.count(time, unitNanos);
        });
  }

  private static JsonValue add(Arguments args) {
    ChronoUnit unit = Dates.unit(args.string(0));
    LocalDateTime time = Dates.parse(args.string(2));
    return unit == null || time == null
        ? UNDEFINED
        : Dates.format(() -> time.plus(args.integer(1), unit));
  }

  /** Counts the boundaries crossed, not the time that has passed. */
  private static JsonValue difference(Arguments args) {
    ChronoUnit unit = Dates.unit(args.string(0));
    LocalDateTime from = Dates.parse(args.string(1));
    LocalDateTime to = Dates.parse(args.string(2));
    if (unit == null || from == null || to == null) {
      return UNDEFINED;
    }
    try {
      return JsonNumber.of(unit.between(startOf(unit, from), startOf(unit, to)));
    } catch (ArithmeticException overflow) {
      return UNDEFINED;
    }
  }

  private static LocalDateTime startOf(ChronoUnit unit, LocalDateTime time) {
    LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    return switch (unit) {
      case YEARS -> day.withDayOfYear(1);
      case MONTHS -> day.withDayOfMonth(1);
      case WEEKS -> day.minusDays(day.getDayOfWeek().getValue() % 7);
      default -> time.truncatedTo(unit);
    };
  }

  private static JsonValue bin(Arguments args) {
    LocalDateTime time = Dates.parse(args.string(0));
    ChronoUnit unit = Dates.unit(args.string(1));
    long size = args.integer(2, 1);
    LocalDateTime origin = args.has(3) ? Dates.parse(args.string(3)) : Dates.EPOCH;
    if (time == null || unit == null || origin == null) {
      return UNDEFINED;
    }
    if (size < 1 || origin.getYear() < FIRST_ORIGIN_YEAR) {
      return UNDEFINED;
    }
    return Dates.format(
        () -> {
          long units = unit.between(origin, time);
          long whole = origin.plus(units, unit).isAfter(time) ? units - 1 : units;
          return origin.plus(Math.floorDiv(whole, size) * size, unit);
        });
  }

  private static JsonValue part(String part, String date) {
    ChronoUnit unit = Dates.unit(part);
    LocalDateTime time = Dates.parse(date);
    if (unit == null || time == null || unit == ChronoUnit.WEEKS) {
      return UNDEFINED;
    }
    ChronoField field =
        switch (unit) {
          case YEARS -> ChronoField.YEAR;
          case MONTHS -> ChronoField.MONTH_OF_YEAR;
          case DAYS -> ChronoField.DAY_OF_MONTH;
          case HOURS -> ChronoField.HOUR_OF_DAY;
          case MINUTES -> ChronoField.MINUTE_OF_HOUR;
          case SECONDS -> ChronoField.SECOND_OF_MINUTE;
          case MILLIS -> ChronoField.MILLI_OF_SECOND;
          case MICROS -> ChronoField.MICRO_OF_SECOND;
          default -> ChronoField.NANO_OF_SECOND;
        };
    return JsonNumber.of(time.getLong(field));
  }

  private static LocalDateTime fromParts(Arguments args) {
    int[] parts = IntStream.range(0, 7).map(i -> Math.toIntExact(args.integer(i, 0))).toArray();
    int nanos = Math.toIntExact(parts[6] * Dates.NANOS_PER_TICK);
    return LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], nanos);
  }

  private static JsonValue format(Arguments args) {
    LocalDateTime time = Dates.parse(args.string(0));
    if (time == null) {
      return UNDEFINED;
    }
    args.environment().reserve(64L * args.string(1).length());
    return new JsonString(
        FORMAT_TOKEN
            .matcher(args.string(1))
            .replaceAll(token -> Matcher.quoteReplacement(formatToken(token.group(), time))));
  }

  /** One of .NET's custom format specifiers. */
  private static String formatToken(String token, LocalDateTime time) {
    return switch (token.charAt(0)) {
      case '\\' -> token.substring(1);
      case 'y' -> render(token.length() <= 2 ? "yy" : "yyyy", time);
      case 'M' -> render("M".repeat(Math.min(token.length(), 4)), time);
      case 'd' ->
          render(token.length() <= 2 ? token : "E".repeat(Math.min(token.length(), 4)), time);
      case 't' -> render("a", time).substring(0, Math.min(token.length(), 2));
      case 'f' -> render("S".repeat(token.length()), time);
      case 'F' -> render("S".repeat(token.length()), time).replaceAll("0+$", "");
      default -> render(token.substring(0, Math.min(token.length(), 2)), time);
    };
  }

  private static String render(String pattern, LocalDateTime time) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
  }
}
