package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Alternation;
import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.workload.recording.Recorded;
import io.orrery.workload.recording.Recorder;
import java.io.IOException;
import java.util.List;

/** One server's rates with recording on and off, a second at a time. */
public final class RecordingCost implements Benchmark {
  private static final int CONNECTIONS = 64;

  private static final ResourcePath SWITCH = ResourcePath.of("recording").inOrreryApi();

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 500));
    Orrery orrery = orders.seed(run.orrery());
    compare(run, orrery, "Recorded point reads", orders.randomRequests(orders::read));
    compare(
        run,
        orrery,
        "Recorded replaces",
        orders.randomRequests(
            order -> Request.replace(orders.container(), order.key(), order.toJson())));
    compare(
        run,
        orrery,
        "Recorded queries",
        orders.randomRequests(
            order ->
                Request.query(
                    orders.container(),
                    "SELECT TOP 1 c.id FROM c WHERE c.customerId = "
                        + order.key().levels().get(0))));
    Recorded recorded =
        orrery.client().get(orders.container().orreryPath("recording"), Recorded.class);
    Run.require(recorded.operations() > orders.count(), "Nothing was recorded.");
  }

  private static void compare(Run run, Orrery orrery, String measure, List<Request> requests)
      throws IOException {
    Alternation rates =
        Alternation.of(
            run.seconds(15).toSeconds(),
            () -> spell(orrery, requests, true),
            () -> spell(orrery, requests, false));
    run.report()
        .ratio(measure, rates.first(), "not recorded", rates.second(), Target.atLeast(0.95));
  }

  private static Figure spell(Orrery orrery, List<Request> requests, boolean recording)
      throws IOException {
    orrery.client().call(Verb.PUT, SWITCH, new Recorder.State(recording));
    return Wrk.drive(orrery, requests, CONNECTIONS, Alternation.SPELL).rate();
  }
}
