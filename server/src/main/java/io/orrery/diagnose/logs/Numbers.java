package io.orrery.diagnose.logs;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads one file's numbers, none of which is negative, in the spelling of any country. */
final class Numbers {
  private static final int MAX_REMEMBERED = 50_000;
  private static final double LARGEST = 1e15;
  private static final Pattern SPACING = Pattern.compile("^\\+|[\\h'’]");
  private static final Pattern FRACTION_OR_THOUSANDS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_POINT = spelling(",", "\\.");
  private static final Pattern WITH_COMMA = spelling("\\.", ",");

  /** What starts a fraction. */
  enum Mark {
    POINT,
    COMMA
  }

  private final Function<String, Optional<Mark>> markOfFile;
  private final Map<String, Double> amounts = new HashMap<>();

  /**
   * Makes a reader.
   *
   * @param markOfFile asked only about a number that could be read both ways
   */
  Numbers(Function<String, Optional<Mark>> markOfFile) {
    this.markOfFile = markOfFile;
  }

  /** Groups are of three digits, or in India of two before the last. */
  private static Pattern spelling(String grouping, String mark) {
    String grouped = "[1-9]\\d{0,2}(?:" + grouping + "\\d\\d\\d?){0,4}" + grouping + "\\d{3}";
    return Pattern.compile(
        "(?=.?\\d)(?:\\d*+|" + grouped + ")(?:" + mark + "\\d*+)?(?:[eE][+-]?\\d{1,3})?");
  }

  /** The mark that a number shows by having only one reading, if it does. */
  static Optional<Mark> markShownBy(String cell) {
    String text = SPACING.matcher(cell).replaceAll("");
    boolean point = WITH_POINT.matcher(text).matches();
    if (point == WITH_COMMA.matcher(text).matches()) {
      return Optional.empty();
    }
    return Optional.of(point ? Mark.POINT : Mark.COMMA);
  }

  /** A number that may have a fraction. */
  double amount(String cell) {
    if (amounts.size() > MAX_REMEMBERED) {
      amounts.clear();
    }
    return amounts.computeIfAbsent(cell, text -> read(text, false));
  }

  /** A number that is whole, so that 1.234 and 1,234 are both over a thousand. */
  double count(String cell) {
    long value = 0;
    for (int at = 0; at < cell.length(); at++) {
      char digit = cell.charAt(at);
      if (digit < '0' || digit > '9' || at > 14) {
        return read(cell, true);
      }
      value = value * 10 + digit - '0';
    }
    return cell.isEmpty() ? read(cell, true) : (double) value;
  }

  private double read(String cell, boolean whole) {
    String text = SPACING.matcher(cell).replaceAll("");
    Mark mark = markShownBy(text).orElse(Mark.POINT);
    if (FRACTION_OR_THOUSANDS.matcher(text).matches()) {
      Mark ifThousands = text.contains(",") ? Mark.POINT : Mark.COMMA;
      mark = whole && !text.endsWith("000") ? ifThousands : settle(text, whole, ifThousands);
    }
    if (!(mark == Mark.POINT ? WITH_POINT : WITH_COMMA).matcher(text).matches()) {
      throw new UnreadableCell(cell, "is not a number of zero or more.");
    }
    String plain =
        mark == Mark.POINT ? text.replace(",", "") : text.replace(".", "").replace(',', '.');
    double value = Double.parseDouble(plain);
    if (value > LARGEST) {
      throw new UnreadableCell(cell, "is too large.");
    }
    return value;
  }

  private Mark settle(String text, boolean whole, Mark ifThousands) {
    return markOfFile
        .apply(text)
        .or(() -> whole ? Optional.of(ifThousands) : Optional.empty())
        .orElseThrow(
            () ->
                new UnclearCell(
                    text,
                    "is ambiguous: a fraction in one country and thousands in another. Say which"
                        + " with --decimal-comma or --decimal-point."));
  }
}
