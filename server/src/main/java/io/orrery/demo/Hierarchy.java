package io.orrery.demo;

import io.orrery.model.Limits;
import io.orrery.partition.report.Explanation;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.PartitionReport.LargeKey;
import java.util.List;
import java.util.Map;

/** A second level lets one tenant pass the limits of one key. */
final class Hierarchy implements Scenario {
  private static final String CONTOSO = "Contoso";
  private static final Map<String, Integer> ORDERS =
      Map.of(CONTOSO, 900, "Apex", 250, "Dynamo", 250);
  private static final int WRITES_A_SECOND = 100;
  private static final int THROUGHPUT = 40_000;

  @Override
  public String name() {
    return "hierarchy";
  }

  @Override
  public String summary() {
    return "Under /TenantId,/UserId one tenant passes 20 GB and 10,000 RU/s";
  }

  @Override
  public void play(Stage stage) {
    var tenants = new Tenants();
    Exhibit orders = stage.newContainer("hierarchy", "/TenantId,/UserId", 10_000);
    stage.say(
        "A container keyed on /TenantId, then /UserId, starts with one physical partition. Three"
            + " tenants fill it past 50 GB, and its throughput is raised to %,d RU/s.",
        THROUGHPUT);
    Tally loaded = orders.load(tenants.items(ORDERS, Tenants.LARGE)).total();
    orders.partitions().setThroughput(THROUGHPUT);
    Outcome driven =
        orders.drive(() -> tenants.items(Map.of(CONTOSO, WRITES_A_SECOND), Tenants.SMALL));
    PartitionReport report = stage.show(orders);
    LargeKey largest = report.largest().get(0);
    stage.say(
        "%s holds %.1f GB on %d physical partitions, and %d of its writes were refused for size."
            + " It then wrote at %,.0f RU/s, with %d of %d writes throttled.",
        largest.key(),
        (double) largest.bytes() / Limits.GIGABYTE,
        largest.ranges().size(),
        loaded.refused(),
        HotThroughput.ruPerSecond(driven),
        driven.total().refused(),
        driven.total().sent());

    stage.say("A query goes only to the partitions that hold the levels it names, from the first.");
    List<List<Object>> rows =
        List.of(
            visits(orders, "c.TenantId = 'Contoso' AND c.UserId = 'user-7'"),
            visits(orders, "c.TenantId = 'Contoso'"),
            visits(orders, "c.TenantId = 'Apex'"),
            visits(orders, "c.UserId = 'user-7'"));
    stage.audience().see(List.of("Filter", "Partitions visited", "Of"), rows);
  }

  private static List<Object> visits(Exhibit orders, String filter) {
    Explanation query = orders.explain("SELECT VALUE COUNT(1) FROM c WHERE " + filter);
    return List.of(filter, query.visits().size(), query.physicalPartitions());
  }
}
