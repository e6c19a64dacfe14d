package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.FixedRate;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Peer;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.client.Reply;
import io.orrery.model.Failure;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Queries that must look at every item, against the peer, and what they do to point reads. */
public final class ScanningQueries implements Benchmark {
  private static final int READ_RATE = 500;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 500));
    Map<String, Request> shapes = shapes(orders);
    Peer peer = orders.seed(run.peer());
    Map<String, Figure> theirs = new HashMap<>();
    for (Map.Entry<String, Request> shape : shapes.entrySet()) {
      long start = System.nanoTime();
      Reply reply = peer.send(shape.getValue()).join();
      if (reply.status() != Failure.BAD_REQUEST.status()) {
        theirs.put(shape.getKey(), Figure.rate(1, Duration.ofNanos(System.nanoTime() - start)));
        shape.getValue().check(reply);
      }
    }
    peer.stop();

    Orrery orrery = orders.seed(run.orrery());
    for (Map.Entry<String, Request> shape : shapes.entrySet()) {
      Figure ours = Wrk.rate(orrery, List.of(shape.getValue()), 1, run.seconds(2));
      Figure other = theirs.get(shape.getKey());
      if (other == null) {
        run.report().figure(shape.getKey(), ours, Target.NONE);
      } else {
        run.report().ratio(shape.getKey(), ours, Peer.NAME, other, Target.atLeast(20));
      }
    }

    List<Request> reads = orders.randomRequests(orders::read);
    Wrk.drive(orrery, reads, 8, run.seconds(2));
    Figure alone = FixedRate.run(orrery, reads, READ_RATE, run.seconds(3)).latency(99);
    try (var beside = new FixedRate(orrery, reads, READ_RATE)) {
      Wrk.drive(orrery, List.copyOf(shapes.values()), 4, run.seconds(3));
      run.report()
          .ratio(
              "Point reads beside four scans, p99",
              beside.latency(99),
              "alone",
              alone,
              Target.NONE);
    }
    run.report()
        .note(
            "%,d items, one connection. The peer refuses those that have no ratio."
                .formatted(orders.count()));
  }

  private static Map<String, Request> shapes(Orders orders) {
    Map<String, Request> shapes = new LinkedHashMap<>();
    shapes.put("Full scan", query(orders, "SELECT c.id FROM c WHERE UPPER(c.sku) = 'SKU-7'", 10));
    shapes.put(
        "CONTAINS", query(orders, "SELECT c.id FROM c WHERE CONTAINS(c.note, 'nowhere')", 0));
    shapes.put(
        "JOIN",
        query(orders, "SELECT VALUE COUNT(1) FROM c JOIN t IN c.tags WHERE LENGTH(t) > 4", 1));
    shapes.put("DISTINCT", query(orders, "SELECT DISTINCT VALUE c.category FROM c", 10));
    shapes.put(
        "GROUP BY",
        query(orders, "SELECT c.category, AVG(c.price) AS mean FROM c GROUP BY c.category", 10));
    return shapes;
  }

  private static Request query(Orders orders, String sql, int rows) {
    return Request.query(orders.container(), sql).expectingRows(found -> found.size() == rows);
  }
}
