package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.time.Duration;
import java.util.List;

/** What a stored procedure and a user-defined function cost, against the same work without them. */
public final class Scripting implements Benchmark {
  private static final int CONNECTIONS = 16;
  private static final String READ =
      """
      function (id) {
        __.readDocument(__.getAltLink() + "/docs/" + id, (error, item) => __.response.setBody(item));
      }
      """;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 500));
    Orrery orrery = orders.seed(run.orrery());
    ResourcePath container = orders.container().path();
    Report report = run.report();

    Duration first = Timing.of(() -> orrery.call(define(container, "sprocs", "read", READ)));
    report.figure("The first script, which starts a sandbox", Figure.time(first), Target.NONE);

    List<Request> executions = orders.randomRequests(order -> execute(container, order));
    Figure scripted = Wrk.rate(orrery, executions, CONNECTIONS, run.seconds(10));
    Figure plain =
        Wrk.rate(orrery, orders.randomRequests(orders::read), CONNECTIONS, run.seconds(5));
    report.ratio("A procedure that reads one item", scripted, "point reads", plain, Target.NONE);

    orrery.call(define(container, "udfs", "size", "function (text) { return text.length; }"));
    long letters = orders.stream().mapToLong(order -> order.id().length()).sum();
    Request sum =
        Request.query(orders.container(), "SELECT VALUE SUM(udf.size(c.id)) FROM c")
            .expectingRows(rows -> rows.equals(List.of(JsonNumber.of(letters))));
    orrery.call(sum);
    Duration time = Timing.of(() -> orrery.call(sum));
    report.figure("Calls of a function in a query", Figure.rate(orders.count(), time), Target.NONE);
  }

  private static Request define(ResourcePath container, String feed, String id, String source) {
    JsonObject script = JsonObject.builder().put("id", id).put("body", source).build();
    return Request.of(Verb.POST, container.child(feed), script);
  }

  private static Request execute(ResourcePath container, Order order) {
    JsonArray arguments = JsonArray.of(new JsonString(order.id()));
    return Request.of(Verb.POST, container.child("sprocs", "read"), arguments)
        .within(order.key())
        .expecting(reply -> reply.json().requiredString("id").equals(order.id()));
  }
}
