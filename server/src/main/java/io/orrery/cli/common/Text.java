package io.orrery.cli.common;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words and numbers as commands print them, the same in every locale. */
public final class Text {
  /** Control characters, line breaks, and the marks that reverse the direction of writing. */
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB");

  private Text() {}

  /** Users' text with JSON escapes in place of whatever a terminal would act on. */
  public static String printable(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(unsafe -> Matcher.quoteReplacement(escape(unsafe.group().charAt(0))));
  }

  private static String escape(char unsafe) {
    return switch (unsafe) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits(unsafe);
    };
  }

  public static String format(String template, Object... facts) {
    return String.format(Locale.ROOT, template, facts);
  }

  /** A count and its noun: "1 item", "1,584 items". */
  public static String count(long count, String noun) {
    return format("%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Says that some items have no value at a level of the partition key. */
  public static String lackingKey(long items, String path) {
    return format(
        "%s %s the key level %s, and so %s its undefined value.",
        count(items, "item"), items == 1 ? "lacks" : "lack", path, items == 1 ? "has" : "share");
  }

  /** A size in binary units: "512 B", "1.5 MB". */
  public static String bytes(long bytes) {
    double size = (double) bytes;
    int unit = 0;
    while (size >= 1024 && unit < UNITS.size() - 1) {
      size /= 1024;
      unit++;
    }
    return format(unit == 0 ? "%.0f %s" : "%.1f %s", size, UNITS.get(unit));
  }

  /** A fraction of one as a percentage: "12.5%". */
  public static String percent(double fraction) {
    return format("%.1f%%", fraction * 100);
  }
}
