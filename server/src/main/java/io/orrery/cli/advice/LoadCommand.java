package io.orrery.cli.advice;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.ContainerCommand;
import io.orrery.cli.common.Progress;
import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.client.ClientSettings;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.load.LoadDriver;
import io.orrery.load.LoadReport;
import io.orrery.load.Pace;
import io.orrery.model.JsonObject;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.sample.Sample;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code orrery load}. */
@Command(
    name = "load",
    description =
        "Play a workload against a container at its stated rates, and report what happens.")
public final class LoadCommand extends ContainerCommand {
  private static final double MAX_SECONDS = 86_400;

  @Option(
      names = "--workload",
      paramLabel = "FILE",
      description = "A workload in YAML or JSON. Default: the container's recording.")
  private @Nullable Path file;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Operations a second in all. Default: the workload's, or 100 for a recording.")
  private @Nullable Double rate;

  @Option(names = "--seconds", paramLabel = "N", description = "How long to play. Default: 10.")
  private double seconds = 10;

  @Option(
      names = "--warm-up",
      paramLabel = "N",
      description = "Seconds to play first, uncounted. Default: 2.")
  private double warmUp = 2;

  @Option(
      names = "--connections",
      paramLabel = "N",
      description = "The most requests on the wire. Default: 64.")
  private int connections = 64;

  @Option(
      names = "--keep",
      description = "Keep the items that creates add, whose ids begin with load-.")
  private boolean keep;

  @Option(names = "--seed", paramLabel = "N", description = "Fixes which items are picked.")
  private long seed = 1;

  @Override
  protected ClientSettings adjust(ClientSettings settings) {
    if (!(seconds > 0 && seconds <= MAX_SECONDS && warmUp >= 0 && warmUp <= MAX_SECONDS)
        || connections < 1) {
      throw wrongUsage(
          "--seconds and --connections must be above 0, and a load can last a day at most.");
    }
    return settings.withConnections(connections).withThrottlePatience(Duration.ZERO);
  }

  @Override
  protected int run(ContainerClient container) throws IOException {
    var server = new ServerSide(container);
    Workload stated = file == null ? server.recording().workload() : WorkloadReader.read(file);
    if (stated.perSecond() == 0) {
      throw new CommandException("The workload has no operations to play.");
    }
    JsonObject definition = container.definition();
    Workload workload = (rate == null ? stated : stated.atRate(rate)).under(definition);
    Sample sample = Sample.of(server.items());
    if (sample.size() == 0) {
      throw new CommandException(
          "%s is empty, and requests are modelled on its items. Import some first.",
          container.name());
    }
    var traffic = new Traffic(workload, sample);
    if (file != null) {
      traffic.requireKnownPaths();
    }
    LoadReport report = play(container, traffic);
    if (json()) {
      printJson(report);
    } else {
      print(report);
    }
    report.failures().forEach(failure -> note("%s", failure));
    if (report.seconds() > 1.1 * seconds + 0.5) {
      note(
          "The load took %.1f s, not %.1f s: this machine cannot keep up. A container with a load scale needs fewer requests.",
          report.seconds(), seconds);
    }
    return report.total().failed() == 0 ? SUCCESS : FAILURE;
  }

  private LoadReport play(ContainerClient container, Traffic traffic) {
    Keying keying = Keying.of(container.key().orElseThrow());
    int scale = new PartitionClient(container).report().loadScale();
    if (warmUp > 0) {
      new LoadDriver(
              container, keying, traffic, new LoadDriver.Settings(warmUp, scale, false, seed + 1))
          .run(Pace.real(), second -> {});
    }
    var driver =
        new LoadDriver(
            container, keying, traffic, new LoadDriver.Settings(seconds, scale, keep, seed));
    try (Progress bar = Progress.ofCount(err(), "Seconds", (long) Math.ceil(seconds))) {
      return driver.run(Pace.real(), bar::update);
    }
  }

  private void print(LoadReport report) {
    print(
        "Operation",
        Stream.concat(report.operations().stream(), Stream.of(report.total())).toList());
    out().println();
    print("Partition", report.partitions());
    if (report.loadScale() > 1) {
      out()
          .println(
              Text.format(
                  "%nThe container has a load scale: each request counts as %,d in the rates.",
                  report.loadScale()));
    }
  }

  private void print(String title, List<LoadReport.Figures> rows) {
    var table =
        new Table()
            .text(title)
            .number("Sent")
            .number("Served/s")
            .number("RU")
            .number("RU/s")
            .number("429s")
            .number("")
            .number("p50 ms")
            .number("p95")
            .number("p99")
            .number("max");
    for (LoadReport.Figures row : rows) {
      LoadReport.Latency latency = row.latencyMillis();
      table.row(
          row.name(),
          row.requests(),
          Text.format("%,.1f", row.perSecond()),
          row.ru(),
          Math.round(row.ruPerSecond()),
          row.throttled(),
          Text.percent(row.throttledShare()),
          latency.p50(),
          latency.p95(),
          latency.p99(),
          latency.max());
    }
    table.print(out());
  }
}
