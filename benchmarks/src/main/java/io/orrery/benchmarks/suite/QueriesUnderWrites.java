package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.FixedRate;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The same queries while the paths that they read are being changed. */
public final class QueriesUnderWrites implements Benchmark {
  private static final int REPLACES_PER_SECOND = 1000;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 1500));
    Orrery orrery = orders.seed(run.orrery());
    orrery.awaitIndex(orders.container());
    Duration time = run.seconds(5);
    List<Request> changes = orders.randomRequests(order -> replace(orders, changed(order, orders)));
    List<Request> undoing = orders.randomRequests(order -> replace(orders, order));
    List<Request> replaces = Stream.concat(changes.stream(), undoing.stream()).toList();

    // Or the first query would share its cores with the compiling of the write path.
    try (var warmUp = new FixedRate(orrery, replaces, 3 * REPLACES_PER_SECOND)) {
      for (QueryShape shape : QueryShape.values()) {
        Wrk.drive(
            orrery,
            shape.requests(orders).stream().map(query -> query.expecting(any -> true)).toList(),
            1,
            time);
      }
    }
    orrery.callAll(undoing.stream());

    for (QueryShape shape : QueryShape.values()) {
      Figure quiet = shape.rate(orrery, orders, time);
      // Answers change with the items, so they are judged once the changes have been undone.
      List<Request> queries = shape.requests(orders);
      List<Request> unjudged = queries.stream().map(query -> query.expecting(any -> true)).toList();
      Figure busy;
      try (var writes = new FixedRate(orrery, replaces, REPLACES_PER_SECOND)) {
        busy = Wrk.rate(orrery, unjudged, QueryShape.CONNECTIONS, time);
      }
      orrery.callAll(undoing.stream());
      orrery.callAll(queries.stream().limit(20));
      run.report().ratio(shape.title(), busy, "no writes", quiet, Target.atLeast(0.5));
    }
    run.report()
        .note("With 1,000 replaces a second, each changing every queried path but the key.");
  }

  /** Takes another order's values, so that the queries return about as many rows as before. */
  private static Order changed(Order order, Orders orders) {
    Order other = orders.get((order.number() + orders.count() / 2 + 1) % orders.count());
    return new Order(
        order.number(), order.customerId(), other.sku(), other.category(), other.price());
  }

  private static Request replace(Orders orders, Order order) {
    return Request.replace(orders.container(), order.key(), order.toJson());
  }
}
