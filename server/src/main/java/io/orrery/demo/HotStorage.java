package io.orrery.demo;

import io.orrery.model.JsonObject;
import java.util.List;

/** One tenant outgrows its key. */
final class HotStorage implements Scenario {
  @Override
  public String name() {
    return "hot-storage";
  }

  @Override
  public String summary() {
    return "One tenant reaches 20 GB, and its writes are refused";
  }

  @Override
  public void play(Stage stage) {
    List<JsonObject> orders = new Tenants().skewedBySize();
    stage.say(
        "Six tenants write %,d orders to a container keyed on /TenantId. Apex is huge, Dynamo is"
            + " middling, and the rest are tiny.",
        orders.size());
    Exhibit byTenant = stage.newContainer("storage-by-tenant", "/TenantId", 30_000);
    stage.show(byTenant.load(orders), "403/1014");
    stage.show(byTenant);

    stage.say("The same orders go to a container keyed on /id.");
    Exhibit byId = stage.newContainer("storage-by-id", "/id", 30_000);
    Tally all = byId.load(orders).total();
    Spread spread = Spread.of(stage.show(byId));
    stage.say(
        "It accepted %,d and refused %,d. Its fullest partition holds %.2f times the mean.",
        all.accepted(), all.refused(), spread.largestToMean());
  }
}
