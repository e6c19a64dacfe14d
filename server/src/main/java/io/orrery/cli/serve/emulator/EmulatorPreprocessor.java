package io.orrery.cli.serve.emulator;

import io.orrery.cli.common.Text;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Translates the arguments of {@code serve} before they are parsed. */
public final class EmulatorPreprocessor implements IParameterPreprocessor {
  @Override
  public boolean preprocess(
      Stack<String> stack, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
    // The first argument is on top of the stack.
    Collections.reverse(stack);
    var arguments = new EmulatorArguments(List.copyOf(stack), System.getenv());
    stack.clear();
    stack.addAll(arguments.translated());
    Collections.reverse(stack);
    for (String notice : arguments.notices()) {
      command.commandLine().getErr().println(Text.printable(notice));
    }
    return false;
  }
}
