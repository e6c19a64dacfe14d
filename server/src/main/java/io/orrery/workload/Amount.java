package io.orrery.workload;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** A number as people write it in a workload: {@code 50,000,000}, {@code 35%} or {@code 200 GB}. */
public final class Amount {
  private static final Pattern FORM =
      Pattern.compile(
          "(\\d{1,3}(?:,\\d{3}){2,}|\\d+(?:\\.\\d+)?)\\s*(%|[KMGT]B)?", Pattern.CASE_INSENSITIVE);
  private static final Map<String, Double> UNITS =
      Map.of(
          "%", 0.01,
          "KB", (double) FileUtils.ONE_KB,
          "MB", (double) FileUtils.ONE_MB,
          "GB", (double) FileUtils.ONE_GB,
          "TB", (double) FileUtils.ONE_TB);

  private Amount() {}

  /** Its value, with sizes in bytes; NaN for any other text. */
  public static double parse(String text) {
    Matcher matcher = FORM.matcher(text.strip());
    if (!matcher.matches()) {
      return Double.NaN;
    }
    String unit = Objects.requireNonNullElse(matcher.group(2), "").toUpperCase(Locale.ROOT);
    return Double.parseDouble(matcher.group(1).replace(",", "")) * UNITS.getOrDefault(unit, 1.0);
  }
}
