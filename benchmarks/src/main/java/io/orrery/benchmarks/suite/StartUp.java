package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Alternation;
import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Peer;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Server;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import java.io.IOException;

/**
 * From launch to the first answer, on data that is already there; and what an idle server holds.
 */
public final class StartUp implements Benchmark {
  @Override
  public void run(Run run) throws Exception {
    int rounds = run.size(7, 1);
    Orders orders = Orders.of(run.size(20_000, 500));
    Orrery orrery = orders.seed(run.orrery());
    Peer peer = run.peer();

    peer.stop();
    orrery.stop();
    Alternation launches = Alternation.of(rounds, () -> launch(orrery), () -> launch(peer));
    Report report = run.report();
    report.ratio(
        "Launch to first answer",
        launches.first(),
        Peer.NAME,
        launches.second(),
        Target.atMost(2.5));

    orrery.start();

    Thread.sleep(run.seconds(3).toMillis());
    Figure resident = Figure.megabytes(orrery.residentBytes());
    report.figure("Resident memory, idle after start", resident, Target.atMost(150));

    Order order = orders.get(0);
    String sql = "SELECT VALUE c.sku FROM c WHERE c.id = '%s'".formatted(order.id());
    Timing.Work query =
        () -> {
          String output = orrery.cli("query", orders.container().toString(), sql);
          Run.require(output.contains(order.sku()), "The query printed %s.", output);
        };
    report.figure(
        "`orrery query`, launch to exit", Figure.time(Timing.median(rounds, query)), Target.NONE);
  }

  private static Figure launch(Server server) throws IOException {
    Figure time = Figure.time(server.start());
    server.stop();
    return time;
  }
}
