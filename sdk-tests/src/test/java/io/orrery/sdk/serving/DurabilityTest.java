package io.orrery.sdk.serving;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Checkout;
import io.orrery.sdk.harness.Finished;
import io.orrery.sdk.harness.Mode;
import io.orrery.sdk.harness.Node;
import io.orrery.sdk.harness.Orrery;
import io.orrery.sdk.harness.Sdk;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** One private server, loaded with the sample customers and then killed. */
class DurabilityTest {
  private static final String COUNT = "SELECT VALUE COUNT(1) FROM c";

  @Test
  void importedAndAcknowledgedItemsSurviveAKill() {
    String customers = Checkout.shared("data/cosmicworks-customers/customer.json").toString();
    String orders = Checkout.shared("data/cosmicworks-customers/salesOrder.json").toString();
    try (Orrery server = Orrery.start()) {
      Finished imported =
          server.cli(
              "import",
              "shop/customer",
              customers,
              orders,
              "--partition-key",
              "/customerId",
              "--throughput",
              "30000");
      assertThat(imported.exitCode()).as(imported.err()).isZero();
      Map<Mode, CosmosContainer> written = new HashMap<>();
      for (Mode mode : Mode.values()) {
        Sdk sdk = server.sdk(mode);
        assertHoldsTheCustomers(sdk);
        written.put(mode, sdk.newContainer("/id"));
        sdk.load(written.get(mode), 200, i -> json("{'id':'i%d'}", i));
      }

      server.restart();

      for (Mode mode : Mode.values()) {
        assertHoldsTheCustomers(server.sdk(mode));
        written.get(mode).createItem(json("{'id':'later'}"));
        assertThat(query(written.get(mode), COUNT, Integer.class)).containsExactly(201);
      }
      Finished second = Orrery.run("serve", "--port", "0", "--data", server.data().toString());
      assertThat(second.exitCode()).isOne();
      assertThat(second.err())
          .contains("in use by another Orrery server")
          .doesNotContain("Exception");
      Node.test(server, "staged/customers.test.js");
    }
  }

  private static void assertHoldsTheCustomers(Sdk sdk) {
    CosmosContainer container = sdk.client().getDatabase("shop").getContainer("customer");
    String chloe = "0E57A241-1B95-43A2-BCFB-637608B0AD1A";
    String ordersOfChloe =
        COUNT + " WHERE c.type = 'salesOrder' AND c.customerId = '" + chloe + "'";

    assertThat(container.getFeedRanges()).hasSize(3);
    assertThat(query(container, COUNT, Integer.class)).containsExactly(1584);
    assertThat(query(container, ordersOfChloe, Integer.class)).containsExactly(17);
    assertThat(
            container
                .readItem(chloe, new PartitionKey(chloe), ObjectNode.class)
                .getItem()
                .get("firstName")
                .asText())
        .isEqualTo("Chloe");
  }
}
