package io.orrery.model;

import java.util.List;
import java.util.Locale;

/** Numbers as sentences give them, the same in every locale. */
public class Words {
  private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB");

  protected Words() {}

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
