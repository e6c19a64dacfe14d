package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Server;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The queries that the headline figures are about, each with a model of its answer. */
enum QueryShape {
  FILTER("Selective filter") {
    @Override
    Request about(Order order, Orders orders) {
      return Request.query(
              orders.container(), "SELECT * FROM c WHERE c.sku = @p0", new JsonString(order.sku()))
          .expectingRows(rows -> sameOrders(rows, orders.where(o -> o.sku().equals(order.sku()))));
    }
  },

  WITHIN_KEY("Query within a key") {
    @Override
    Request about(Order order, Orders orders) {
      Predicate<Order> wanted =
          other -> other.customerId().equals(order.customerId()) && other.price() >= order.price();
      return Request.query(
              orders.container(),
              "SELECT * FROM c WHERE c.customerId = @p0 AND c.price >= @p1",
              new JsonString(order.customerId()),
              JsonNumber.of(order.price()))
          .within(order.key())
          .expectingRows(rows -> sameOrders(rows, orders.where(wanted)));
    }
  },

  TOP_TEN("Top 10 by ORDER BY") {
    @Override
    Request about(Order order, Orders orders) {
      return Request.query(
              orders.container(),
              "SELECT TOP 10 * FROM c WHERE c.price <= @p0 ORDER BY c.price DESC",
              JsonNumber.of(order.price()))
          .expectingRows(rows -> ids(rows).equals(dearestUpTo(order.price(), orders)));
    }
  },

  SUM("SUM over a filtered tenth") {
    @Override
    Request about(Order order, Orders orders) {
      return Request.query(
              orders.container(),
              "SELECT VALUE SUM(c.price) FROM c WHERE c.category = @p0",
              JsonNumber.of(order.category()))
          .expectingRows(rows -> rows.equals(List.of(takings(order.category(), orders))));
    }
  };

  static final int CONNECTIONS = 2;

  private final String title;

  QueryShape(String title) {
    this.title = title;
  }

  abstract Request about(Order order, Orders orders);

  String title() {
    return title;
  }

  /** The query, with parameters picked at random. */
  List<Request> requests(Orders orders) {
    return orders.randomRequests(order -> about(order, orders));
  }

  Figure rate(Server server, Orders orders, Duration time) throws IOException {
    return Wrk.rate(server, requests(orders), CONNECTIONS, time);
  }

  private static List<String> ids(List<JsonValue> rows) {
    return rows.stream().map(row -> ((JsonObject) row).requiredString("id")).toList();
  }

  private static boolean sameOrders(List<JsonValue> rows, Stream<Order> expected) {
    return ids(rows).stream().sorted().toList().equals(expected.map(Order::id).sorted().toList());
  }

  private static List<String> dearestUpTo(double price, Orders orders) {
    return orders
        .where(order -> order.price() <= price)
        .sorted(Comparator.comparingDouble(Order::price).reversed())
        .limit(10)
        .map(Order::id)
        .toList();
  }

  /** Prices are quarters, so their sum is exact in any order. */
  private static JsonNumber takings(int category, Orders orders) {
    return JsonNumber.of(
        orders.where(order -> order.category() == category).mapToDouble(Order::price).sum());
  }
}
