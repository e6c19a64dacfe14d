package io.orrery.cli.cluster;

import io.orrery.cli.common.BaseCommand;
import picocli.CommandLine.Command;

/** Holds the cluster's own commands. */
@Command(
    name = "cluster",
    description = "Run a cluster on this machine, or move data into one.",
    subcommands = {UpCommand.class, MoveCommand.class})
public final class ClusterCommand extends BaseCommand {
  @Override
  public Integer call() {
    throw wrongUsage("Say what to do: up or move.");
  }
}
