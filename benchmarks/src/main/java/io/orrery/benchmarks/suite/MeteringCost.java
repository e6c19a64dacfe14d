package io.orrery.benchmarks.suite;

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
import io.orrery.client.PartitionClient;
import io.orrery.model.protocol.Header;
import io.orrery.partition.Throughput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Point operations that are admitted, charged and counted, against the same ones exempted. */
public final class MeteringCost implements Benchmark {
  private static final int CONNECTIONS = 64;
  private static final int PARTITIONS = 100;
  private static final Duration SPELL = Duration.ofSeconds(1);

  @Override
  public void run(Run run) throws Exception {
    Orders orders = new Orders(new ContainerName("shop", "orders"), run.size(5000, 2000), 1);
    Orrery orrery = orders.seed(run.orrery(), PARTITIONS);
    var partitions = new PartitionClient(orrery.client().container(orders.container()));
    partitions.setThroughput(Throughput.MAX_RU);
    Run.require(partitions.report().throughput().enforced(), "Budgets are not enforced.");

    compare(run, orrery, "Metered point reads", orders.randomRequests(orders::read));
    compare(
        run, orrery, "Metered replaces", orders.randomRequests(order -> replace(orders, order)));
    run.report()
        .note(
            "Metered requests pass a budget and feed the history and the key sketches. Exempt ones"
                + " do neither, but are still priced. The two alternate, a second at a time.");
  }

  private static Request replace(Orders orders, Order order) {
    return Request.replace(orders.container(), order.key(), order.toJson());
  }

  private static void compare(Run run, Orrery orrery, String measure, List<Request> requests)
      throws IOException {
    // Both carry the header, so that the requests are as long.
    List<Request> metered = skippingBudgets(requests, "false");
    List<Request> exempt = skippingBudgets(requests, "true");
    long rounds = run.seconds(16).toSeconds();
    for (List<Request> warmUp : List.of(metered, exempt)) {
      Wrk.drive(orrery, warmUp, CONNECTIONS, SPELL.multipliedBy(Math.max(1, rounds / 3)));
    }
    List<Figure> meteredRates = new ArrayList<>();
    List<Figure> exemptRates = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      // Each goes first in turn, so that a server that is still warming up favours neither.
      boolean meteredFirst = round % 2 == 0;
      Figure first = Wrk.drive(orrery, meteredFirst ? metered : exempt, CONNECTIONS, SPELL).rate();
      Figure second = Wrk.drive(orrery, meteredFirst ? exempt : metered, CONNECTIONS, SPELL).rate();
      meteredRates.add(meteredFirst ? first : second);
      exemptRates.add(meteredFirst ? second : first);
    }
    run.report()
        .ratio(measure, median(meteredRates), "exempt", median(exemptRates), Target.atLeast(0.9));
  }

  private static List<Request> skippingBudgets(List<Request> requests, String flag) {
    return requests.stream().map(request -> request.with(Header.SKIP_BUDGET, flag)).toList();
  }

  static Figure median(List<Figure> rates) {
    return rates.stream()
        .sorted(Comparator.comparingDouble(Figure::value))
        .toList()
        .get(rates.size() / 2);
  }
}
