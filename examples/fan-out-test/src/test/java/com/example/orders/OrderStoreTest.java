package com.example.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.example.orders.OrderStore.Order;
import io.orrery.junit.Orrery;
import io.orrery.junit.Usage;
import io.orrery.junit.WithOrrery;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@WithOrrery
class OrderStoreTest {
  private static final Order ORDER = new Order("1", "ann", "ann@example.com");

  private static CosmosClient client;
  private static OrderStore store;

  @BeforeAll
  static void connect(Orrery orrery) {
    client = new CosmosClientBuilder().endpoint(orrery.endpoint()).key(orrery.key()).buildClient();
    client.createDatabase("shop");
    client.getDatabase("shop").createContainer("orders", "/customerId");
    store = new OrderStore(client.getDatabase("shop").getContainer("orders"));
    store.save(ORDER);
  }

  @AfterAll
  static void disconnect() {
    client.close();
  }

  @Test
  void aCustomersOrdersComeFromOnePartition(Orrery orrery) {
    orrery
        .measure(() -> assertThat(store.ofCustomer("ann")).containsExactly(ORDER))
        .assertNoFanOut()
        .assertChargeUnder(5);
  }

  /** In your own test, call assertNoFanOut() and let it fail. This one shows that it does. */
  @Test
  void theSearchByEmailIsCaughtFanningOut(Orrery orrery) {
    Usage usage = orrery.measure(() -> store.withEmail("ann@example.com"));

    assertThatThrownBy(usage::assertNoFanOut)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("c.email = @value");
  }
}
