package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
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

/** Ten million small items in a 1 GB heap. Nothing but a count should cost much more for them. */
public final class TenMillion implements Benchmark {
  private static final int CONNECTIONS = 64;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(10_000_000, 2000));
    ContainerName name = orders.container();
    Path file = orders.writeTo(run.newDirectory().resolve("orders.jsonl"), Order::toBriefJson);
    Orrery orrery = run.orreryWithJvm("-Xmx1g");
    Report report = run.report();
    report.note("%,d items of 100 bytes, in a 1 GB heap.".formatted(orders.count()));

    Duration loading = Timing.of(() -> orders.importInto(orrery, file));
    report.figure("`orrery import`, items", Figure.rate(orders.count(), loading), Target.NONE);
    orrery.awaitIndex(name);
    Duration counting =
        Timing.of(() -> Run.require(orrery.count(name) == orders.count(), "Items are missing."));
    report.figure("COUNT", Figure.time(counting), Target.NONE);

    List<Request> reads =
        orders.randomRequests(
            order ->
                Request.read(name, order.key(), order.id())
                    .expecting(reply -> reply.json().requiredString("sku").equals(order.sku())));
    report.figure("Point reads", Wrk.rate(orrery, reads, CONNECTIONS, run.seconds(4)), Target.NONE);
    for (QueryShape shape : List.of(QueryShape.FILTER, QueryShape.TOP_TEN)) {
      // The model would take seconds to judge each answer.
      List<Request> queries =
          shape.requests(orders).stream()
              .map(query -> query.expectingRows(rows -> rows.size() == 10))
              .toList();
      report.figure(
          shape.title(),
          Wrk.rate(orrery, queries, QueryShape.CONNECTIONS, run.seconds(4)),
          Target.NONE);
    }
    Footprint.report(report, orrery, file);
  }
}
