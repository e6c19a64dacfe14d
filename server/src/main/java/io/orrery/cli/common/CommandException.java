package io.orrery.cli.common;

import java.util.Locale;

/** Ends a command with exit code 1 and a message that names the problem and the way out. */
public final class CommandException extends RuntimeException {

  /** Pass users' text as a fact, never as part of the template. */
  public CommandException(String template, Object... facts) {
    super(String.format(Locale.ROOT, template, facts));
  }
}
