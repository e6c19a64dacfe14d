package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.client.ContainerName;
import java.time.Duration;
import java.util.List;

/** Queries that return ten rows should cost little more among a million items than among 20,000. */
public final class QueriesAtScale implements Benchmark {
  @Override
  public void run(Run run) throws Exception {
    Orders few = Orders.of(run.size(20_000, 1500));
    var many = new Orders(new ContainerName("shop", "archive"), run.size(1_000_000, 5000), 20);
    Orrery orrery = many.seed(few.seed(run.orrery()));
    orrery.awaitIndex(many.container());
    Duration time = run.seconds(8);
    for (QueryShape shape : List.of(QueryShape.FILTER, QueryShape.TOP_TEN)) {
      Figure small = shape.rate(orrery, few, time);
      Figure large = shape.rate(orrery, many, time);
      String measure = "%s, %,d items".formatted(shape.title(), many.count());
      String other = "%,d items".formatted(few.count());
      run.report().ratio(measure, large, other, small, Target.atLeast(1.0 / 3));
    }
  }
}
