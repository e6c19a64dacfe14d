package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.FixedRate;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.client.ContainerName;
import io.orrery.client.PartitionClient;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.model.protocol.Header;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.PartitionReport;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** How long writes wait while a large partition splits. Each item is a logical partition. */
public final class SplitPause implements Benchmark {
  private static final ContainerName NAME = new ContainerName("shop", "visits");
  private static final int WRITES_A_SECOND = 1000;
  private static final int PAUSE_MILLIS = 50;
  private static final Duration MARGIN = Duration.ofMillis(200);

  @Override
  public void run(Run run) throws Exception {
    Orrery orrery = run.orrery();
    orrery.createContainer(NAME, KeyDefinition.of(List.of(PropertyPath.parse("/id"))), 1);
    long items = fill(orrery, run.size(1_000_000, 2000));
    orrery.awaitIndex(NAME);
    var partitions = new PartitionClient(orrery.client().container(NAME));
    List<Request> upserts =
        IntStream.range(0, WRITES_A_SECOND)
            .mapToObj(n -> create("steady-" + n).with(Header.IS_UPSERT, "true"))
            .toList();
    Duration calm = Duration.ofSeconds(run.size(3, 1));
    // Long enough for the compaction and the merges that the fill left behind.
    FixedRate.run(orrery, upserts, WRITES_A_SECOND, calm.multipliedBy(6));
    FixedRate without = FixedRate.run(orrery, upserts, WRITES_A_SECOND, calm);

    Duration took;
    var during = new FixedRate(orrery, upserts, WRITES_A_SECOND);
    try (during) {
      took = Timing.of(() -> partitions.split(0));
      Thread.sleep(MARGIN.toMillis());
    }
    Report report = run.report();
    report.figure("Slowest write during a split", during.latency(100), Target.atMost(PAUSE_MILLIS));
    report.figure("Slowest write without one", without.latency(100), Target.NONE);
    report.figure("The whole split", Figure.time(took), Target.NONE);

    Duration first = Timing.of(() -> checkHalves(partitions.report(), orrery.count(NAME)));
    report.figure("A first report, which scans every key", Figure.time(first), Target.NONE);
    report.figure("A later report", Figure.time(Timing.median(5, partitions::report)), Target.NONE);
    report.note(
        Words.format("%,d items, under %,d synced upserts a second.", items, WRITES_A_SECOND));
  }

  private static long fill(Orrery orrery, int wanted) throws IOException {
    long items = 0;
    while (items < wanted) {
      items +=
          Wrk.drive(orrery, List.of(create(Request.SERIAL)), 256, Duration.ofSeconds(2)).answered();
    }
    return items;
  }

  private static Request create(String id) {
    var value = new JsonString(id);
    return Request.create(NAME, PartitionKey.of(value), JsonObject.of("id", value));
  }

  private static void checkHalves(PartitionReport report, long stored) {
    long first = report.partitions().get(0).range().items();
    long second = report.partitions().get(1).range().items();
    Run.require(
        first + second == stored && Math.abs(first - second) < stored / 100,
        "%d items were split into %d and %d.",
        stored,
        first,
        second);
  }
}
