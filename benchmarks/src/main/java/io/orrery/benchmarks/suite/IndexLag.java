package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.client.ContainerName;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.PropertyPath;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long after its acknowledgement a write can be queried in an idle secondary index. */
public final class IndexLag implements Benchmark {
  private static final ContainerName INDEX = new ContainerName("shop", "by-sku");

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 500));
    Orrery orrery = orders.seed(run.orrery());
    var jobs = new JobClient(orrery.client());
    var key = KeyDefinition.of(List.of(PropertyPath.of("sku")));
    String source = orders.container().container();
    JobReport job = jobs.createIndex(INDEX, source, key, "SELECT * FROM c", new Headers());
    jobs.await(job.name(), JobReport::caughtUp);
    orrery.awaitIndex(orders.container());
    orrery.awaitIndex(INDEX);
    // The server's first query loads its parser, which is no part of the lag.
    lag(orrery, orders, "warm-up");

    List<Duration> lags = new ArrayList<>();
    for (int i = 0; i < run.size(200, 5); i++) {
      Thread.sleep(20);
      lags.add(lag(orrery, orders, "new-" + i));
    }
    lags.sort(null);
    run.report().figure("Median lag", Figure.time(lags.get(lags.size() / 2)), Target.NONE);
    run.report().figure("Worst lag", Figure.time(lags.get(lags.size() - 1)), Target.atMost(100));
  }

  private static Duration lag(Orrery orrery, Orders orders, String name) throws Exception {
    JsonObject item = orders.get(0).toJson().toBuilder().put("id", name).put("sku", name).build();
    orrery.call(Request.create(orders.container(), orders.get(0).key(), item));
    Request find =
        Request.query(INDEX, "SELECT * FROM c").within(PartitionKey.of(new JsonString(name)));
    return Timing.of(
        () -> {
          while (orrery.call(find).json().array("Documents").isEmpty()) {
            Thread.sleep(1);
          }
        });
  }
}
