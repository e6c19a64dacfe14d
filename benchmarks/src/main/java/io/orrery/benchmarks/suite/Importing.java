package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.client.ContainerName;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code orrery import}, from its launch to its exit, against single creates of the same items. */
public final class Importing implements Benchmark {
  private static final int CONNECTIONS = 64;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(300_000, 1000));
    Path file = orders.writeTo(run.newDirectory().resolve("orders.jsonl"));
    Orrery orrery = run.orrery();

    var other = new ContainerName("shop", "created");
    orrery.createContainer(other, Orders.KEY, 1);
    List<Request> creates = orders.randomRequests(order -> Copying.create(other, order));
    Figure creating = Wrk.rate(orrery, creates, CONNECTIONS, run.seconds(10));

    Duration time = Timing.of(() -> orders.importInto(orrery, file));
    Run.require(orrery.count(orders.container()) == orders.count(), "The import is not whole.");
    Figure importing = Figure.rate(orders.count(), time);
    run.report()
        .ratio("Import", importing, "creates over 64 connections", creating, Target.atLeast(1));
  }
}
