package io.orrery.model;

import java.util.regex.Pattern;

/** Writes commands for a user to paste into a POSIX shell. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w/.,:=@+-]++");

  private Shell() {}

  /** Text as one word, whatever it holds. */
  public static String word(String text) {
    return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
