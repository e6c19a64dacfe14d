package io.orrery.diagnose.logs;

import io.orrery.diagnose.logs.LogOptions.DateOrder;
import java.text.DateFormatSymbols;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a date in any of the ways that the portal and spreadsheets spell one. */
final class Dates {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,8}");
  private static final Pattern WORD = Pattern.compile("\\p{L}{3,}");
  private static final int MONTHS = 12;

  private Dates() {}

  /** The order that a date shows by having a number above twelve, if it does. */
  static Optional<DateOrder> orderShownBy(String text) {
    int[] numbers = numbersIn(text);
    if (numbers.length != 3 || numbers[0] > 31 || Math.max(numbers[0], numbers[1]) <= MONTHS) {
      return Optional.empty();
    }
    return Optional.of(numbers[0] > MONTHS ? DateOrder.DMY : DateOrder.MDY);
  }

  /**
   * The days since the epoch.
   *
   * @param order asked only about a date that could be read both ways
   */
  static long epochDay(String text, Supplier<Optional<DateOrder>> order) {
    int[] numbers = numbersIn(text);
    try {
      LocalDate date =
          switch (numbers.length) {
            case 2 -> named(text, numbers);
            case 3 -> numeric(text, numbers, order);
            default -> throw new DateTimeException(text);
          };
      return date.toEpochDay();
    } catch (DateTimeException e) {
      throw new UnreadableCell(text.strip(), "is not a date.");
    }
  }

  private static LocalDate numeric(
      String text, int[] numbers, Supplier<Optional<DateOrder>> order) {
    if (numbers[0] > 31) {
      return LocalDate.of(numbers[0], numbers[1], numbers[2]);
    }
    // No country writes the month first with points.
    boolean oneReading = numbers[0] == numbers[1] || text.matches("\\D*\\d+\\.\\s?\\d+\\..*");
    DateOrder chosen =
        orderShownBy(text)
            .or(() -> oneReading ? Optional.of(DateOrder.DMY) : order.get())
            .orElseThrow(
                () ->
                    new UnclearCell(
                        text.replaceAll("^\\D+|\\D+$", ""),
                        "is ambiguous: the day or the month could come first. Say which with"
                            + " --date-order dmy or --date-order mdy."));
    int day = chosen == DateOrder.DMY ? 0 : 1;
    return LocalDate.of(fullYear(numbers[2]), numbers[1 - day], numbers[day]);
  }

  private static LocalDate named(String text, int[] numbers) {
    // The last, since a weekday comes first and may look like a month: "mar. 5 janv. 2027".
    int month =
        WORD.matcher(text.toLowerCase(Locale.ROOT))
            .results()
            .map(word -> MonthNames.NUMBERS.getOrDefault(word.group(), 0))
            .reduce(0, (earlier, later) -> later == 0 ? earlier : later);
    int year = numbers[0] > 31 ? 0 : 1;
    return LocalDate.of(fullYear(numbers[year]), month, numbers[1 - year]);
  }

  private static int fullYear(int year) {
    return year < 100 ? 2000 + year : year;
  }

  private static int[] numbersIn(String text) {
    return NUMBER
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  /** Loaded only when a month is spelt out. */
  private static final class MonthNames {
    static final Map<String, Integer> NUMBERS = new HashMap<>();

    static {
      for (String language : List.of("en", "en-GB", "de", "fr", "es", "it", "pt", "nl", "sv")) {
        var symbols = DateFormatSymbols.getInstance(Locale.forLanguageTag(language));
        for (int month = 0; month < MONTHS; month++) {
          for (String name : List.of(symbols.getMonths()[month], symbols.getShortMonths()[month])) {
            NUMBERS.putIfAbsent(name.toLowerCase(Locale.ROOT).replace(".", ""), month + 1);
          }
        }
      }
    }
  }
}
