package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Peer;
import io.orrery.benchmarks.harness.PlainConnection;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Server;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.client.ContainerName;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Verb;
import java.util.List;

/** What each test of a typical suite does: make a container, write, query, and delete it. */
public final class ContainerCycle implements Benchmark {
  private static final Orders ORDERS = Orders.of(20);

  @Override
  public void run(Run run) throws Exception {
    int rounds = run.size(1001, 11);
    Figure theirs = time(run.peer(), rounds);
    Figure inMemory = time(run.orrery("--in-memory"), rounds);
    Figure durable = time(run.orrery(), rounds);
    String cycle = "Create a container, write, query, delete";
    run.report().ratio(cycle + " (`--in-memory`)", inMemory, Peer.NAME, theirs, Target.atMost(1));
    run.report().ratio(cycle + " (synced)", durable, Peer.NAME, theirs, Target.NONE);
    run.report().note("The median of each server's first %,d cycles.".formatted(rounds));
  }

  private static Figure time(Server server, int rounds) throws Exception {
    ContainerName name = ORDERS.container();
    Order order = ORDERS.get(0);
    server.createDatabase(name.database());
    List<Request> cycle =
        List.of(
            Request.createContainer(name, Orders.KEY),
            Request.create(name, order.key(), order.toJson()),
            Request.query(
                    name, "SELECT VALUE c.id FROM c WHERE c.sku = @p0", new JsonString(order.sku()))
                .expectingRows(List.of(new JsonString(order.id()))::equals),
            Request.of(Verb.DELETE, name.path()));
    try (var connection = new PlainConnection(server)) {
      return Figure.time(Timing.medianOf(rounds, () -> connection.time(cycle)));
    } finally {
      server.stop();
    }
  }
}
