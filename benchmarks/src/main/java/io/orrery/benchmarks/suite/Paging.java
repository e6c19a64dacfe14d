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
import io.orrery.client.Pages;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Reading a whole container a page at a time, from one physical partition and from 200. */
public final class Paging implements Benchmark {
  private static final int MANY = 200;

  @Override
  public void run(Run run) throws Exception {
    Orders one = Orders.of(run.size(50_000, 500));
    var many = new Orders(new ContainerName("shop", "spread"), one.count(), one.perCustomer());
    Orrery orrery = many.seed(one.seed(run.orrery()), MANY);

    for (String sql : List.of("SELECT * FROM c", "SELECT * FROM c ORDER BY c.price")) {
      Figure single = rate(orrery, one, sql);
      run.report()
          .ratio(
              "`" + sql + "`, 200 partitions",
              rate(orrery, many, sql),
              "one",
              single,
              Target.atLeast(1.0 / 3));
    }
    run.report().figure("Change feed", rate(one, () -> readChanges(orrery, one)), Target.NONE);
    var partitions = new PartitionClient(orrery.client().container(many.container()));
    run.report()
        .figure(
            "The console's report on 200 partitions",
            Figure.time(Timing.median(21, partitions::report)),
            Target.NONE);
    String name = one.container().toString();
    run.report()
        .figure(
            "`orrery export`, launch to exit",
            rate(one, () -> orrery.cli("export", name).lines().count()),
            Target.NONE);
    run.report().note("Items a second, of %,d, in pages of 100.".formatted(one.count()));
  }

  private interface Reading {
    long countItems() throws IOException;
  }

  private static Figure rate(Orrery orrery, Orders orders, String sql) throws Exception {
    Pages pages = orrery.client().container(orders.container()).query(sql, new Headers());
    return rate(
        orders,
        () -> {
          long items = 0;
          for (Reply page : pages) {
            items += page.headers().integer(Header.ITEM_COUNT).orElseThrow();
          }
          return items;
        });
  }

  private static Figure rate(Orders orders, Reading reading) throws Exception {
    Duration time =
        Timing.median(
            3, () -> Run.require(reading.countItems() == orders.count(), "Items are missing."));
    return Figure.rate(orders.count(), time);
  }

  private static long readChanges(Orrery orrery, Orders orders) {
    Request feed =
        Request.of(Verb.GET, orders.container().path().child("docs"))
            .with(Header.INCREMENTAL, "Incremental feed");
    long items = 0;
    Reply page = orrery.call(feed);
    while (page.status() == 200) {
      items += page.headers().integer(Header.ITEM_COUNT).orElseThrow();
      page =
          orrery.call(
              feed.with(Header.IF_NONE_MATCH, page.headers().get(Header.ETAG).orElseThrow()));
    }
    return items;
  }
}
