package io.orrery.workload.sample;

import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A path whose values are dates or times, told by their form and never by the path's name.
 *
 * @param step how long one value lasts; zero if less than a second
 * @param rises whether the items come in this order
 * @param ambiguous whether the days could be months, and the months days
 */
public record Timeline(
    Instant first,
    Instant last,
    JsonValue latest,
    Duration step,
    boolean rises,
    boolean ambiguous) {
  private static final double MOSTLY = 0.95;
  private static final Pattern YEAR_FIRST =
      Pattern.compile(
          "((?:19|20)\\d\\d)[-/.]?(\\d\\d)(?:[-/.]?(\\d\\d)"
              + "(?:[T _-]?(\\d\\d)(?::?(\\d\\d)(?::?(\\d\\d)(\\.\\d+)?)?)?)?)? ?(?:Z|UTC|[-+]\\d\\d:?\\d\\d)?");
  private static final Pattern YEAR_LAST =
      Pattern.compile(
          "(\\d\\d?)[-/.](\\d\\d?)[-/.]((?:19|20)\\d\\d)(?:,? (\\d\\d?):(\\d\\d)(?::(\\d\\d))?( [AP]M)?)?");
  private static final Pattern MONTH_NAME =
      Pattern.compile("(?:\\d\\d?[ -])?[A-Za-z]{3,9}[ -](?:\\d\\d?, )?(?:19|20)\\d\\d");
  private static final DateTimeFormatter WITH_MONTH_NAME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[d ][MMMM][MMM] [d, ]uuuu")
          .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
          .toFormatter(Locale.ENGLISH);
  private static final Pattern WEEK = Pattern.compile("((?:19|20)\\d\\d)-?W(\\d\\d)");

  /** Numbers count as times since 1970 only from 2001 to 2049. */
  private static final double FIRST_SECOND = 1e9;

  private static final double LAST_SECOND = 2.5e9;
  private static final Duration MONTH = Duration.ofDays(30);
  private static final List<Duration> STEPS =
      List.of(
          Duration.ofDays(7),
          Duration.ofDays(1),
          Duration.ofHours(1),
          Duration.ofMinutes(1),
          Duration.ofSeconds(1));

  private record Moment(JsonValue value, long millis) {}

  static Optional<Timeline> of(List<JsonValue> values) {
    List<JsonValue> given = values.stream().filter(value -> value != JsonNull.NULL).toList();
    List<Timeline> readings =
        Stream.of(true, false).flatMap(dayFirst -> read(given, dayFirst).stream()).toList();
    // Days taken for months spread over the year, so the closer reading is the likelier.
    return readings.stream()
        .min(Comparator.comparing(Timeline::span))
        .map(
            likelier ->
                readings.stream().allMatch(likelier::equals) ? likelier : likelier.asAmbiguous());
  }

  private Timeline asAmbiguous() {
    return new Timeline(first, last, latest, step, rises, true);
  }

  private static Optional<Timeline> read(List<JsonValue> given, boolean dayFirst) {
    List<Moment> moments = new ArrayList<>();
    int others = 0;
    for (JsonValue value : given) {
      OptionalLong millis = millisOf(value, dayFirst);
      if (millis.isPresent()) {
        moments.add(new Moment(value, millis.getAsLong()));
      } else if (++others > (1 - MOSTLY) * given.size()) {
        return Optional.empty();
      }
    }
    return moments.isEmpty() ? Optional.empty() : Optional.of(through(moments));
  }

  private static Timeline through(List<Moment> moments) {
    Comparator<Moment> byTime = Comparator.comparingLong(Moment::millis);
    long first = Collections.min(moments, byTime).millis();
    Moment last = Collections.max(moments, byTime);
    long falls =
        IntStream.range(1, moments.size())
            .filter(i -> moments.get(i).millis() < moments.get(i - 1).millis())
            .count();
    return new Timeline(
        Instant.ofEpochMilli(first),
        Instant.ofEpochMilli(last.millis()),
        last.value(),
        step(moments),
        first < last.millis() && falls == 0,
        false);
  }

  private static Duration step(List<Moment> moments) {
    if (moments.stream().allMatch(Timeline::beginsMonth)) {
      return MONTH;
    }
    long origin = moments.get(0).millis();
    boolean varies = moments.stream().anyMatch(moment -> moment.millis() != origin);
    return STEPS.stream()
        .filter(step -> varies || step.toDays() <= 1)
        .filter(
            step ->
                moments.stream()
                    .allMatch(
                        moment -> (moment.millis() - (varies ? origin : 0)) % step.toMillis() == 0))
        .findFirst()
        .orElse(Duration.ZERO);
  }

  private static boolean beginsMonth(Moment moment) {
    LocalDateTime time =
        LocalDateTime.ofInstant(Instant.ofEpochMilli(moment.millis()), ZoneOffset.UTC);
    return time.equals(time.toLocalDate().withDayOfMonth(1).atStartOfDay());
  }

  private static OptionalLong millisOf(JsonValue value, boolean dayFirst) {
    if (value instanceof JsonNumber number) {
      for (double perSecond : new double[] {1, 1000}) {
        double seconds = number.value() / perSecond;
        if (seconds >= FIRST_SECOND && seconds <= LAST_SECOND) {
          return OptionalLong.of(Math.round(seconds * 1000));
        }
      }
    }
    try {
      return millisOf(value instanceof JsonString text ? text.value() : value.toString(), dayFirst);
    } catch (DateTimeException notADate) {
      return OptionalLong.empty();
    }
  }

  private static OptionalLong millisOf(String text, boolean dayFirst) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.matches()) {
      double fraction = date.group(7) == null ? 0 : Double.parseDouble(date.group(7));
      return OptionalLong.of(millisOf(date, 1, 2, 3) + Math.round(fraction * 1000));
    }
    if (date.usePattern(YEAR_LAST).reset().matches()) {
      // No country writes the month first with points.
      long millis =
          dayFirst || text.contains(".") ? millisOf(date, 3, 2, 1) : millisOf(date, 3, 1, 2);
      return OptionalLong.of(millis + Duration.ofHours(halfDayShift(date)).toMillis());
    }
    if (date.usePattern(MONTH_NAME).reset().matches()) {
      LocalDate day = LocalDate.parse(text.replace('-', ' '), WITH_MONTH_NAME);
      return OptionalLong.of(Duration.ofDays(day.toEpochDay()).toMillis());
    }
    if (date.usePattern(WEEK).reset().matches()) {
      LocalDate day =
          LocalDate.of(part(date, 1, 0), 1, 4)
              .with(DayOfWeek.MONDAY)
              .plusWeeks(part(date, 2, 1) - 1L);
      return OptionalLong.of(Duration.ofDays(day.toEpochDay()).toMillis());
    }
    return OptionalLong.empty();
  }

  private static long millisOf(Matcher date, int year, int month, int day) {
    return LocalDate.of(part(date, year, 0), part(date, month, 1), part(date, day, 1))
        .atTime(part(date, 4, 0), part(date, 5, 0), part(date, 6, 0))
        .toInstant(ZoneOffset.UTC)
        .toEpochMilli();
  }

  private static int halfDayShift(Matcher time) {
    if (time.group(7) == null) {
      return 0;
    }
    return (time.group(7).contains("P") ? 12 : 0) - (part(time, 4, 0) == 12 ? 12 : 0);
  }

  private static int part(Matcher date, int group, int absent) {
    return date.group(group) == null ? absent : Integer.parseInt(date.group(group));
  }

  public Duration span() {
    return Duration.between(first, last);
  }
}
