package io.orrery.cli.common;

import io.orrery.model.Words;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words and numbers as commands print them, with users' text made harmless. */
public final class Text extends Words {
  /** Control characters, line breaks, and the marks that reverse the direction of writing. */
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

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
}
