package io.orrery.cli.common;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command, with the streams that it writes to. Any exception ends it with exit code 1. */
@Command(sortOptions = false, sortSynopsis = false, usageHelpWidth = 100)
public abstract class BaseCommand implements Callable<Integer> {
  protected static final int SUCCESS = ExitCode.OK;
  protected static final int FAILURE = ExitCode.SOFTWARE;

  @Spec private @Nullable CommandSpec spec;

  /** Standard output, for results. */
  protected final PrintWriter out() {
    return commandLine().getOut();
  }

  /** Standard error, for progress and problems. */
  protected final PrintWriter err() {
    return commandLine().getErr();
  }

  /** Tells the user something on standard error. Facts may be users' text. */
  protected final void note(String template, Object... facts) {
    err().println(Text.printable(Text.format(template, facts)));
  }

  /** Sends on what has been printed, and ends the command if it cannot be written. */
  protected final void flushResults() {
    if (out().checkError()) {
      throw new CommandException("Standard output is closed or full, so the result is cut short.");
    }
  }

  /** Throw this to end with exit code 2. */
  protected final ParameterException wrongUsage(String template, Object... facts) {
    return new ParameterException(commandLine(), String.format(Locale.ROOT, template, facts));
  }

  private CommandLine commandLine() {
    return Objects.requireNonNull(spec).commandLine();
  }
}
