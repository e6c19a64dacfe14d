package io.orrery.benchmarks.harness;

import io.orrery.client.ContainerName;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyDefinition;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The usual data: orders keyed by customer, the same on every run. Whatever their count, a SKU has
 * ten orders, a category has a tenth of them all, and no two share a price.
 */
public record Orders(ContainerName container, int count, int perCustomer) {
  public static final KeyDefinition KEY =
      KeyDefinition.of(List.of(PropertyPath.parse("/customerId")));

  /** A prime, so that multiplying by it shuffles the prices without repeating one. */
  private static final long PRICE_STRIDE = 1_000_003;

  private static final int MOST_REQUESTS = 20_000;

  /** Orders in {@code shop/orders}, twenty to a customer. */
  public static Orders of(int count) {
    return new Orders(new ContainerName("shop", "orders"), count, 20);
  }

  public Order get(int number) {
    return new Order(
        number,
        "customer-" + number % (count / perCustomer),
        "sku-" + number / 10,
        number % 10,
        number * PRICE_STRIDE % count / 4.0);
  }

  public Stream<Order> stream() {
    return IntStream.range(0, count).mapToObj(this::get);
  }

  public Stream<Order> where(Predicate<Order> condition) {
    return stream().filter(condition);
  }

  /** Requests about orders picked at random. */
  public List<Request> randomRequests(Function<Order, Request> about) {
    return new SplittableRandom(1)
        .ints(Math.min(count, MOST_REQUESTS), 0, count)
        .mapToObj(this::get)
        .map(about)
        .toList();
  }

  public Request replace(Order order) {
    return Request.replace(container, order.key(), order.toJson());
  }

  public Request read(Order order) {
    return Request.read(container, order.key(), order.id())
        .expecting(
            reply ->
                reply.json().members().entrySet().containsAll(order.toJson().members().entrySet()));
  }

  /** Writes the orders as JSON Lines. */
  public Path writeTo(Path file) throws IOException {
    return writeTo(file, Order::toJson);
  }

  public Path writeTo(Path file, Function<Order, JsonObject> form) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int number = 0; number < count; number++) {
        out.write(form.apply(get(number)) + "\n");
      }
    }
    return file;
  }

  /** Loads a file of the orders with {@code orrery import}. */
  public void importInto(Orrery orrery, Path file) throws IOException {
    orrery.cli("import", container.toString(), file.toString(), "--partition-key", KEY.toString());
  }

  /** Creates the container, with one physical partition, and fills it. */
  public <S extends Server> S seed(S server) {
    return seed(server, 1);
  }

  public <S extends Server> S seed(S server, int partitions) {
    server.createContainer(container, KEY, partitions);
    server.callAll(stream().map(order -> Request.create(container, order.key(), order.toJson())));
    return server;
  }
}
