package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Processes;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import java.util.Locale;

/** The commands {@code backup}, {@code restore} and {@code verify}, start-up included. */
public final class BackupAndRestore implements Benchmark {
  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(200_000, 1000));
    Orrery orrery = run.orrery();
    Copying.load(run, orrery, orders);
    String file = run.newDirectory().resolve("backup").toString();
    String data = run.newDirectory().toString();

    Report report = run.report();
    report.note("%,d items. A restore also verifies.".formatted(orders.count()));
    report.figure("Backup", Figure.time(Timing.of(() -> orrery.cli("backup", file))), Target.NONE);
    orrery.stop();
    report.figure("Restore", timeAudit(orders, "restore", file, "--data", data), Target.NONE);
    report.figure("Verify", timeAudit(orders, "verify", "--data", data), Target.NONE);
  }

  private static Figure timeAudit(Orders orders, String... command) throws Exception {
    String whole = String.format(Locale.ROOT, "holds %,d items", orders.count());
    return Figure.time(
        Timing.of(
            () -> {
              String output = Processes.output(Orrery.launcher(command));
              Run.require(output.contains(whole), "Items are missing: %s", output);
            }));
  }
}
