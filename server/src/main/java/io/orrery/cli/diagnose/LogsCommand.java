package io.orrery.cli.diagnose;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.ContainerCommand;
import io.orrery.cli.common.Progress;
import io.orrery.cli.common.Text;
import io.orrery.client.ContainerClient;
import io.orrery.diagnose.export.LogExport;
import io.orrery.model.Limits;
import io.orrery.model.Shell;
import io.orrery.partition.Throughput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery logs}. */
@Command(name = "logs", description = "Record a container's traffic as Azure's diagnostic logs.")
public final class LogsCommand extends ContainerCommand {
  private static final long POLL_MILLIS = 500;

  private enum Format {
    CSV,
    JSON
  }

  @Parameters(index = "1", paramLabel = "DIR", description = "The folder for the files.")
  private Path directory = Path.of(".");

  @Option(names = "--seconds", paramLabel = "N", description = "How long to record. Default: 60.")
  private int seconds = 60;

  @Option(names = "--format", paramLabel = "FORMAT", description = "csv (the default) or json.")
  private Format format = Format.CSV;

  @Option(names = "--legacy", description = "Write the older AzureDiagnostics table.")
  private boolean legacy;

  @Override
  protected int run(ContainerClient container) throws IOException, InterruptedException {
    if (seconds < 1) {
      throw wrongUsage("--seconds must be at least 1.");
    }
    var export = new LogExport(container, directory, format == Format.JSON, legacy);
    note("Recording %s for %s.", container.name(), Text.count(seconds, "second"));
    try (export;
        var progress = Progress.ofCount(err(), "Recording", seconds)) {
      while (progress.elapsed().toSeconds() < seconds) {
        Thread.sleep(POLL_MILLIS);
        export.collect();
        progress.update(progress.elapsed().toSeconds());
      }
    }
    LogExport.Summary summary = export.summary();
    if (json()) {
      printJson(summary);
    } else {
      out()
          .println(
              Text.format(
                  "Recorded %s. To diagnose them:", Text.count(summary.requests(), "request")));
      out().println(Text.printable(diagnoseCommand(summary)));
    }
    if (summary.dropped() > 0) {
      throw new CommandException(
          "%s came too fast to be recorded, so the logs understate the load.",
          Text.count(summary.dropped(), "request"));
    }
    return SUCCESS;
  }

  private static String diagnoseCommand(LogExport.Summary summary) {
    return Text.format(
        "orrery diagnose %s --throughput %d%s --partitions %d --storage %.2f",
        summary.files().stream().map(Shell::word).collect(Collectors.joining(" ")),
        summary.throughput(),
        summary.mode() == Throughput.Mode.AUTOSCALE ? " --mode autoscale" : "",
        summary.physicalPartitions(),
        (double) summary.bytes() / Limits.GIGABYTE);
  }
}
