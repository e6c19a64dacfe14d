package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.client.ContainerName;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.model.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** An unthrottled copy to another key, against single creates of the same items. */
public final class Copying implements Benchmark {
  private static final int CONNECTIONS = 64;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(100_000, 1000));
    Orrery orrery = run.orrery();
    load(run, orrery, orders);
    copy(orrery, orders, "warm-up");
    Figure copying = copy(orrery, orders, "by-sku");

    var other = new ContainerName("shop", "created");
    orrery.createContainer(other, Orders.KEY, 1);
    List<Request> creates = orders.randomRequests(order -> create(other, order));
    Figure creating = Wrk.rate(orrery, creates, CONNECTIONS, run.seconds(10));
    run.report().ratio("Copy", copying, "creates over 64 connections", creating, Target.atLeast(1));
  }

  static Request create(ContainerName container, Order order) {
    JsonObject item = order.toJson().toBuilder().put("id", Request.SERIAL).build();
    return Request.create(container, order.key(), item);
  }

  /** Imports the orders, which is quicker than creating them one by one. */
  static void load(Run run, Orrery orrery, Orders orders) throws IOException {
    Path file = orders.writeTo(run.newDirectory().resolve("orders.jsonl"));
    orders.importInto(orrery, file);
    Files.delete(file);
  }

  /** Copies the orders to a new container keyed on their SKU, and returns the rate. */
  static Figure copy(Orrery orrery, Orders orders, String name) throws Exception {
    var jobs = new JobClient(orrery.client());
    String from = orders.container().toString();
    var request = new CopyRequest(name, from, "shop/" + name, List.of("/sku"), null, false, true);
    Duration time = Timing.of(() -> jobs.awaitEnd(jobs.copy(request).name()));
    JobReport job = jobs.read(name);
    var whole = new JobReport.Check(orders.count(), orders.count(), false);
    Run.require(whole.equals(job.check()), "The copy is not whole: %s", job);
    return Figure.rate(orders.count(), time);
  }
}
