package io.orrery.cli.common;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Prints a failure as one plain line. Setting {@code ORRERY_DEBUG} adds the stack trace. */
public final class ErrorPrinter implements IParameterExceptionHandler, IExecutionExceptionHandler {

  @Override
  public int handleParseException(ParameterException wrongUsage, String[] args) {
    CommandLine command = wrongUsage.getCommandLine();
    PrintWriter err = command.getErr();
    print(err, describe(wrongUsage));
    UnmatchedArgumentException.printSuggestions(wrongUsage, err);
    err.println("Run '" + command.getCommandSpec().qualifiedName() + " --help' for usage.");
    return ExitCode.USAGE;
  }

  @Override
  public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
    command.getOut().flush();
    print(command.getErr(), describe(failure));
    if (System.getenv("ORRERY_DEBUG") != null) {
      failure.printStackTrace(command.getErr());
    }
    return ExitCode.SOFTWARE;
  }

  public static void print(PrintWriter err, String message) {
    err.println("orrery: " + Text.printable(message));
  }

  private static String describe(Throwable failure) {
    boolean wrapper =
        failure instanceof CompletionException || failure instanceof UncheckedIOException;
    if (wrapper && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    if (failure instanceof NoSuchFileException missing) {
      return "There is no file " + missing.getFile() + ".";
    }
    if (failure instanceof AccessDeniedException denied) {
      return "Permission to use " + denied.getFile() + " is denied.";
    }
    // The JDK's unchecked exceptions mean a fault in Orrery, and say little without their name.
    boolean expected =
        failure instanceof IOException || !failure.getClass().getName().startsWith("java.");
    return expected && failure.getMessage() != null ? failure.getMessage() : failure.toString();
  }
}
