package io.orrery.cli.partitions;

import io.orrery.cli.common.ContainerCommand;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.model.RequestException;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.ReportOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code orrery partitions}. */
@Command(
    name = "partitions",
    description = "Show how data and traffic fall on partitions, and which are hot.")
public final class PartitionsCommand extends ContainerCommand {
  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How far back to look at use (default 60, at most 900).")
  private int seconds = ReportOptions.DEFAULT.seconds();

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many keys to list for each level (default 5, at most 100).")
  private int top = ReportOptions.DEFAULT.top();

  @Option(
      names = "--range",
      paramLabel = "RANGE",
      description = "List only the keys on this physical partition.")
  private @Nullable Integer range;

  @Option(
      names = "--prefix",
      paramLabel = "JSON",
      description = "List only the keys that begin so, such as '[\"Contoso\"]'.")
  private String prefix = "[]";

  @Override
  protected int run(ContainerClient container) {
    PartitionReport report = new PartitionClient(container).report(options());
    if (json()) {
      printJson(report);
    } else {
      new ReportPrinter(report, out()).printAll();
    }
    return SUCCESS;
  }

  private ReportOptions options() {
    try {
      return new ReportOptions(seconds, top, range, PartitionKey.parse(prefix));
    } catch (RequestException e) {
      throw wrongUsage("%s", e.getMessage());
    }
  }
}
