package io.orrery.cli.partitions;

import io.orrery.cli.common.ContainerCommand;
import io.orrery.cli.common.Text;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.model.RequestException;
import io.orrery.partition.Throughput;
import io.orrery.partition.Throughput.Mode;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.PartitionReport.Provisioned;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery throughput}. */
@Command(
    name = "throughput",
    description = "Show or change the RU/s of a container, or of the database that it shares.")
public final class ThroughputCommand extends ContainerCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "RU",
      description = "The new RU/s or, under autoscale, the new maximum.")
  private @Nullable Integer ru;

  @Option(names = "--mode", paramLabel = "MODE", description = "Switch to manual or autoscale.")
  private @Nullable Mode mode;

  record Result(Provisioned throughput, int physicalPartitions) {}

  @Override
  protected int run(ContainerClient container) {
    var partitions = new PartitionClient(container);
    PartitionReport before = partitions.report();
    if (mode != null && mode != before.throughput().mode()) {
      checkBeforeSwitching(mode);
      partitions.switchTo(mode);
    }
    if (ru != null) {
      partitions.setThroughput(ru);
    }
    PartitionReport after = ru == null && mode == null ? before : partitions.report();
    if (json()) {
      printJson(new Result(after.throughput(), after.partitions().size()));
      return SUCCESS;
    }
    new ReportPrinter(after, out()).printHeading();
    int splits = after.partitions().size() - before.partitions().size();
    if (splits > 0) {
      out().println(Text.format("That took %s.", Text.count(splits, "split")));
    }
    out().println(Text.format("Its minimum is %,d RU/s.", after.throughput().minimum()));
    return SUCCESS;
  }

  /** A switch and a new figure are two requests, so a bad figure is caught before the first. */
  private void checkBeforeSwitching(Mode newMode) {
    try {
      if (ru != null) {
        Throughput.initial(newMode, ru);
      }
    } catch (RequestException e) {
      throw wrongUsage("%s", e.getMessage());
    }
  }
}
