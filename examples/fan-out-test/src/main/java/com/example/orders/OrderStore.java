package com.example.orders;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.SqlParameter;
import com.azure.cosmos.models.SqlQuerySpec;
import java.util.List;

/** Orders, in a container whose partition key is {@code /customerId}. */
public final class OrderStore {
  private final CosmosContainer container;

  /** An order. */
  public record Order(String id, String customerId, String email) {}

  public OrderStore(CosmosContainer container) {
    this.container = container;
  }

  public void save(Order order) {
    container.upsertItem(order);
  }

  public List<Order> ofCustomer(String customerId) {
    return find(
        "SELECT c.id, c.customerId, c.email FROM c WHERE c.customerId = @value", customerId);
  }

  /** Quick on a laptop. In production it visits every physical partition. */
  public List<Order> withEmail(String email) {
    return find("SELECT c.id, c.customerId, c.email FROM c WHERE c.email = @value", email);
  }

  private List<Order> find(String sql, String value) {
    var query = new SqlQuerySpec(sql, new SqlParameter("@value", value));
    return container.queryItems(query, new CosmosQueryRequestOptions(), Order.class).stream()
        .toList();
  }
}
