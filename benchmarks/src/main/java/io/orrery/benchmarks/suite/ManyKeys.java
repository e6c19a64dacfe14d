package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.client.ContainerName;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A million logical partitions of one item each, in a heap far too small to remember them. */
public final class ManyKeys implements Benchmark {
  private static final int CONNECTIONS = 64;

  @Override
  public void run(Run run) throws Exception {
    var orders = new Orders(new ContainerName("shop", "orders"), run.size(1_000_000, 2000), 1);
    String name = orders.container().toString();
    Path file = orders.writeTo(run.newDirectory().resolve("orders.jsonl"));
    Orrery orrery = run.orreryWithJvm("-Xmx256m");
    Report report = run.report();
    report.note("%,d keys of one item each, in a 256 MB heap.".formatted(orders.count()));

    Duration loading = Timing.of(() -> orders.importInto(orrery, file));
    report.figure("`orrery import`, items", Figure.rate(orders.count(), loading), Target.NONE);
    long stored = orrery.count(orders.container());
    Run.require(stored == orders.count(), "%d items are stored.", stored);

    List<Request> reads = orders.randomRequests(orders::read);
    report.figure("Point reads", Wrk.rate(orrery, reads, CONNECTIONS, run.seconds(5)), Target.NONE);
    Duration reporting = Timing.of(() -> orrery.cli("partitions", name));
    report.figure("`orrery partitions`, launch to exit", Figure.time(reporting), Target.NONE);
    Footprint.report(report, orrery, file);
    orrery.callAll(reads.stream().limit(100));
  }
}
