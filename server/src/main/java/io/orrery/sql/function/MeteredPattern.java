package io.orrery.sql.function;

import io.orrery.model.Failure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A regular expression that pays for its work, so that backtracking ends with the item's budget.
 *
 * <p>The JDK's matcher cannot be stopped, but it can be watched through the text that it reads.
 * Patterns such as {@code (|)(|)(|)} backtrack without reading any, so each choice is followed by
 * an empty lookahead, which under transparent bounds asks for the text's length.
 *
 * @param probeCost what passing one such lookahead costs
 */
record MeteredPattern(Pattern pattern, int probeCost) {

  private static final int MAX_REPEATS = 65_535;
  private static final int REPEATS_PER_BYTE = 8;
  private static final int PROBE_BYTES = 2;

  /** Matches what only looks like a choice, or else a choice, in group 1. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxN]\\{[^}]*+}|\\\\c?.|\\(\\?"
              + "|\\[\\^?]?(?:[^]\\[\\\\]++|\\\\.|\\[[^]]*+])*+]"
              + "|(\\||(?:[*+?]|\\{\\d++(?:,\\d*+)?})++)",
          Pattern.DOTALL);

  private static final Pattern COUNT = Pattern.compile("(?<!\\\\[xN]?)\\{(\\d++)");

  /** A pattern that Orrery made itself, and that reads a character at every choice. */
  static MeteredPattern trusted(String regex, int flags) {
    return new MeteredPattern(Pattern.compile(regex, flags), 0);
  }

  static MeteredPattern of(String regex, int flags) {

    double repeats =
        COUNT
            .matcher(regex)
            .results()
            .mapToDouble(count -> Double.parseDouble(count.group(1)))
            .max()
            .orElse(0);
    if (repeats > MAX_REPEATS) {
      throw Failure.BAD_REQUEST.because("A count in a pattern can be at most %d.", MAX_REPEATS);
    }
    // Only the original shows whether it is valid: a lookahead could mend it.
    String valid = Pattern.compile(regex, flags).pattern();
    String probed =
        TOKEN.matcher(valid).replaceAll(token -> token.group(1) == null ? "$0" : "$0(?=)");
    return new MeteredPattern(
        Pattern.compile(probed, flags), PROBE_BYTES + (int) repeats / REPEATS_PER_BYTE);
  }

  Matcher matcher(String text, Environment environment) {
    return pattern.matcher(new Text(text, environment, probeCost)).useTransparentBounds(true);
  }

  private record Text(String text, Environment environment, int probeCost) implements CharSequence {
    @Override
    public char charAt(int index) {
      environment.spend(1);
      return text.charAt(index);
    }

    @Override
    public int length() {
      environment.spend(probeCost);
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
