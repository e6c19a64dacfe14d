package io.orrery.cli;

import io.orrery.cli.common.BaseCommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code orrery completion}. */
@Command(
    name = "completion",
    description = "Print a completion script for bash and zsh: source <(orrery completion)")
final class CompletionCommand extends BaseCommand {
  @Override
  public Integer call() {
    CommandLine everyCommand = Main.commandLine(null);
    out().print(AutoComplete.bash("orrery", everyCommand));
    flushResults();
    return SUCCESS;
  }
}
