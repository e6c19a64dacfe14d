package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import java.nio.file.Files;
import java.nio.file.Path;

/** A copy of far more data than the heap holds. */
public final class LargeCopy implements Benchmark {
  @Override
  public void run(Run run) throws Exception {
    Orrery orrery = run.orreryWithJvm("-Xmx256m");
    Orders orders = Orders.of(run.size(5_000_000, 1000));
    Path file = orders.writeTo(run.newDirectory().resolve("orders.jsonl"));
    String container = orders.container().toString();
    orrery.cli("import", container, file.toString(), "--partition-key", Orders.KEY.toString());
    Files.delete(file);

    Report report = run.report();
    report.note("%,d items, in a heap of 256 MB.".formatted(orders.count()));
    report.figure("Resident before", Figure.megabytes(orrery.residentBytes()), Target.NONE);
    report.figure("Copy", Copying.copy(orrery, orders, "by-sku"), Target.NONE);
    report.figure("Resident after", Figure.megabytes(orrery.residentBytes()), Target.NONE);
  }
}
