package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;

/** A copy of far more data than the heap holds. */
public final class LargeCopy implements Benchmark {
  @Override
  public void run(Run run) throws Exception {
    Orrery orrery = run.orreryWithJvm("-Xmx256m");
    Orders orders = Orders.of(run.size(5_000_000, 1000));
    Copying.load(run, orrery, orders);

    Report report = run.report();
    report.note("%,d items, in a heap of 256 MB.".formatted(orders.count()));
    report.figure("Resident before", Figure.megabytes(orrery.residentBytes()), Target.NONE);
    report.figure("Copy", Copying.copy(orrery, orders, "by-sku"), Target.NONE);
    report.figure("Resident after", Figure.megabytes(orrery.residentBytes()), Target.NONE);
  }
}
