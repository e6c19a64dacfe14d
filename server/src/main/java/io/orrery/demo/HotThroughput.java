package io.orrery.demo;

import java.util.Map;

/** One tenant spends its partition's budget, and its neighbour pays too. */
final class HotThroughput implements Scenario {
  private static final int THROUGHPUT = 30_000;
  private static final Map<String, Integer> WRITES_A_SECOND =
      Map.of("Apex", 10, "Basalt", 10, "Cirrus", 20, "Dynamo", 100, "Ember", 10, "Fjord", 10);

  @Override
  public String name() {
    return "hot-throughput";
  }

  @Override
  public String summary() {
    return "One tenant is throttled, with its neighbour, while other partitions idle";
  }

  @Override
  public void play(Stage stage) {
    var tenants = new Tenants();
    stage.say(
        "%,d RU/s make three physical partitions. Keyed on /TenantId, Cirrus and Dynamo share"
            + " one. Six tenants write for %d seconds, Dynamo most of all.",
        THROUGHPUT, Exhibit.SECONDS);
    Exhibit byTenant = stage.newContainer("throughput-by-tenant", "/TenantId", THROUGHPUT);
    Outcome skewed = byTenant.drive(() -> tenants.items(WRITES_A_SECOND, Tenants.SMALL));
    stage.show(skewed, "429");
    stage.show(byTenant);
    stage.say(
        "%.0f%% of the writes were throttled, though the container spent only %,.0f of its %,d"
            + " RU/s. Now the same load goes to a container keyed on /id.",
        skewed.total().refusedPercent(), ruPerSecond(skewed), THROUGHPUT);

    Exhibit byId = stage.newContainer("throughput-by-id", "/id", THROUGHPUT);
    Outcome even = byId.drive(() -> tenants.items(WRITES_A_SECOND, Tenants.SMALL));
    stage.show(byId);
    stage.say(
        "It served %,.0f RU/s, and throttled %,d of %,d writes.",
        ruPerSecond(even), even.total().refused(), even.total().sent());
  }

  static double ruPerSecond(Outcome outcome) {
    return outcome.total().ru() * Stage.LOAD_SCALE / Exhibit.SECONDS;
  }
}
