package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Alternation;
import io.orrery.benchmarks.harness.Benchmark;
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
import java.util.List;

/** Point operations that are admitted, charged and counted, against the same ones exempted. */
public final class MeteringCost implements Benchmark {
  private static final int CONNECTIONS = 64;
  private static final int PARTITIONS = 100;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = new Orders(new ContainerName("shop", "orders"), run.size(5000, 2000), 1);
    Orrery orrery = orders.seed(run.orrery(), PARTITIONS);
    var partitions = new PartitionClient(orrery.client().container(orders.container()));
    partitions.setThroughput(Throughput.MAX_RU);
    Run.require(partitions.report().throughput().enforced(), "Budgets are not enforced.");

    compare(run, orrery, "Metered point reads", orders.randomRequests(orders::read));
    compare(run, orrery, "Metered replaces", orders.randomRequests(orders::replace));
    run.report()
        .note(
            "Metered requests pass a budget and feed the history and the key sketches. Exempt ones"
                + " do neither, but are still priced. The two alternate, a second at a time.");
  }

  private static void compare(Run run, Orrery orrery, String measure, List<Request> requests)
      throws IOException {
    // Both carry the header, so that the requests are as long.
    List<Request> metered = skippingBudgets(requests, "false");
    List<Request> exempt = skippingBudgets(requests, "true");
    Alternation rates =
        Alternation.of(
            run.seconds(15).toSeconds(),
            () -> Wrk.drive(orrery, metered, CONNECTIONS, Alternation.SPELL).rate(),
            () -> Wrk.drive(orrery, exempt, CONNECTIONS, Alternation.SPELL).rate());
    run.report().ratio(measure, rates.first(), "exempt", rates.second(), Target.atLeast(0.9));
  }

  private static List<Request> skippingBudgets(List<Request> requests, String flag) {
    return requests.stream().map(request -> request.with(Header.SKIP_BUDGET, flag)).toList();
  }
}
