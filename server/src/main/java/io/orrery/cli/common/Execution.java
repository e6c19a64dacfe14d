package io.orrery.cli.common;

import java.io.PrintWriter;
import picocli.CommandLine;

/** How every command is parsed and run, whether a user or another command asks for it. */
public final class Execution {
  private Execution() {}

  /** Returns the exit code. */
  public static int run(CommandLine line, PrintWriter out, PrintWriter err, String... args) {
    Converters.registerOn(line);
    var errors = new ErrorPrinter();
    line.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(errors)
        .setExecutionExceptionHandler(errors);
    try {
      if (args.length == 0) {
        line.usage(err);
        return CommandLine.ExitCode.USAGE;
      }
      return line.execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }
}
