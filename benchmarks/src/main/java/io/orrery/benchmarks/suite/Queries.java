package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Peer;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import java.util.EnumMap;
import java.util.Map;

/** Four common queries, with random parameters, against the peer. */
public final class Queries implements Benchmark {
  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 1500));
    Peer peer = orders.seed(run.peer());
    Map<QueryShape, Figure> theirs = new EnumMap<>(QueryShape.class);
    for (QueryShape shape : QueryShape.values()) {
      // The peer takes about a second for each, so three are a fair sample.
      theirs.put(shape, Timing.oneAtATime(peer, shape.requests(orders).subList(0, 3)));
    }
    peer.stop();

    Orrery orrery = orders.seed(run.orrery());
    orrery.awaitIndex(orders.container());
    for (Map.Entry<QueryShape, Figure> entry : theirs.entrySet()) {
      QueryShape shape = entry.getKey();
      Figure ours = shape.rate(orrery, orders, run.seconds(6));
      Target target = Target.atLeast(shape == QueryShape.SUM ? 2000 : 8000);
      run.report().ratio(shape.title(), ours, Peer.NAME, entry.getValue(), target);
    }
    run.report().note("%,d items, two connections.".formatted(orders.count()));
  }
}
