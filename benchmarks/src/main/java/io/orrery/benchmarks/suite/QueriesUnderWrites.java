package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Alternation;
import io.orrery.benchmarks.harness.BackgroundLoad;
import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.client.ContainerName;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The same queries while the paths that they read are being changed. */
public final class QueriesUnderWrites implements Benchmark {
  private static final int REPLACES_PER_SECOND = 1000;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 1500));
    var untouched =
        new Orders(new ContainerName("shop", "untouched"), orders.count(), orders.perCustomer());
    Orrery orrery = untouched.seed(orders.seed(run.orrery()));
    orrery.awaitIndex(orders.container());
    orrery.awaitIndex(untouched.container());
    List<Request> changes = orders.randomRequests(order -> orders.replace(changed(order, orders)));
    List<Request> undoing = orders.randomRequests(orders::replace);
    List<Request> replaces = Stream.concat(changes.stream(), undoing.stream()).toList();

    var writes = new BackgroundLoad(orrery, replaces, REPLACES_PER_SECOND);
    // Or the first query would share its cores with the compiling of both paths.
    Wrk.drive(orrery, replaces, QueryShape.CONNECTIONS, run.seconds(6));
    for (QueryShape shape : QueryShape.values()) {
      List<Request> queries = unjudged(shape, orders);
      writes.during(() -> Wrk.drive(orrery, queries, 1, run.seconds(3)).rate());
    }

    for (QueryShape shape : QueryShape.values()) {
      List<Request> busy = unjudged(shape, orders);
      List<Request> quiet = shape.requests(untouched);
      Alternation rates =
          Alternation.of(
              run.seconds(7).toSeconds(),
              () -> {
                Figure rate = writes.during(() -> spell(orrery, busy));
                orrery.awaitIndex(orders.container());
                return rate;
              },
              () -> spell(orrery, quiet));
      run.report()
          .ratio(shape.title(), rates.first(), "no writes", rates.second(), Target.atLeast(0.5));
    }
    orrery.callAll(undoing.stream());
    Stream.of(QueryShape.values())
        .forEach(shape -> orrery.callAll(shape.requests(orders).stream().limit(20)));
    run.report()
        .note(
            "With 1,000 replaces a second, each changing every queried path but the key, in turns with a container that is never written to.");
  }

  /** Answers change with the items, so they are judged once the changes have been undone. */
  private static List<Request> unjudged(QueryShape shape, Orders orders) {
    return shape.requests(orders).stream().map(query -> query.expecting(any -> true)).toList();
  }

  private static Figure spell(Orrery orrery, List<Request> queries) throws IOException {
    return Wrk.drive(orrery, queries, QueryShape.CONNECTIONS, Alternation.SPELL).rate();
  }

  /** Takes another order's values, so that the queries return about as many rows as before. */
  private static Order changed(Order order, Orders orders) {
    Order other = orders.get((order.number() + orders.count() / 2 + 1) % orders.count());
    return new Order(
        order.number(), order.customerId(), other.sku(), other.category(), other.price());
  }
}
