package io.orrery.demo;

import io.orrery.partition.report.LayoutChange;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.PartitionReport.Physical;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;

/** The remedies that keep the key: merging, and redistributing throughput. */
final class Rebalance implements Scenario {
  private static final Map<String, Integer> ORDERS =
      Map.of("Apex", 200, "Contoso", 200, "Dynamo", 200);
  private static final Map<String, Integer> WRITES_A_SECOND =
      Map.of("Apex", 8, "Contoso", 8, "Dynamo", 45);
  private static final int LOADING_RU = 80_000;
  private static final int EVERYDAY_RU = 9000;
  private static final int BUSY_PARTITION_RU = 6400;

  @Override
  public String name() {
    return "rebalance";
  }

  @Override
  public String summary() {
    return "A merge removes empty partitions, and redistribution cools a hot one";
  }

  @Override
  public void play(Stage stage) {
    var tenants = new Tenants();
    Exhibit orders = stage.newContainer("rebalance", "/TenantId,/UserId", LOADING_RU);
    stage.say("Three tenants are loaded at %,d RU/s, keyed on /TenantId,/UserId.", LOADING_RU);
    orders.load(tenants.items(ORDERS, Tenants.LARGE));
    Spread loaded = Spread.of(stage.show(orders));
    stage.say(
        "%d of %d physical partitions are empty, and the fullest holds %.2f times the mean.",
        loaded.empty(), loaded.partitions(), loaded.largestToMean());

    LayoutChange merge = orders.partitions().merge(ORDERS.size(), false);
    orders.partitions().setThroughput(EVERYDAY_RU);
    Spread merged = Spread.of(orders.partitions().report());
    stage.say(
        "A merge leaves %d, of which %d are empty; the fullest holds %.2f times the mean. The"
            + " throughput is lowered to %,d RU/s, and the tenants write, Dynamo most of all.",
        merge.after().ranges().size(), merged.empty(), merged.largestToMean(), EVERYDAY_RU);
    redistribute(stage, orders, tenants);
  }

  private static void redistribute(Stage stage, Exhibit orders, Tenants tenants) {
    Tally before = orders.drive(() -> tenants.items(WRITES_A_SECOND, Tenants.SMALL)).total();
    PartitionReport report = stage.show(orders);
    Physical busiest =
        Collections.max(report.partitions(), Comparator.comparingDouble(each -> each.use().ru()));
    stage.say(
        "Range %d is given %,d of the same %,d RU/s, and the load goes on.",
        busiest.range().id(), BUSY_PARTITION_RU, EVERYDAY_RU);
    orders.partitions().redistribute(Map.of(busiest.range().id(), BUSY_PARTITION_RU));
    Tally after = orders.drive(() -> tenants.items(WRITES_A_SECOND, Tenants.SMALL)).total();
    stage.show(orders);
    stage.say(
        "Throttling went from %.0f%% of the writes to %.0f%%, at no extra cost.",
        before.refusedPercent(), after.refusedPercent());
  }
}
