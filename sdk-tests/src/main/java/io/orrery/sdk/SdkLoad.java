package io.orrery.sdk;

import com.azure.cosmos.CosmosAsyncClient;
import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The client of the {@code direct-mode} benchmark. For each workload it prints a line: its name,
 * then its rates a second in Direct and in gateway mode, separated by tabs.
 *
 * <p>Arguments: the endpoint, the account key, the certificate's file, a JSON Lines file of the
 * items in {@code shop/orders}, and the milliseconds for which to time each workload in each mode.
 */
public final class SdkLoad {
  /** The modes take turns, so that drift in the machine's speed favours neither. */
  private static final int TURNS = 20;

  private final List<ObjectNode> items;
  private final Duration turn;

  private record Workload(
      String name, int atOnce, BiFunction<CosmosAsyncContainer, ObjectNode, Mono<?>> operation) {}

  private SdkLoad(List<ObjectNode> items, Duration time) {
    this.items = items;
    this.turn = time.dividedBy(TURNS);
  }

  public static void main(String[] args) throws IOException {
    System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
    Trust.add(Path.of(args[2]));
    List<ObjectNode> items =
        new ObjectMapper()
            .readerFor(ObjectNode.class)
            .<ObjectNode>readValues(Path.of(args[3]).toFile())
            .readAll();
    var load = new SdkLoad(items, Duration.ofMillis(Long.parseLong(args[4])));
    try (CosmosAsyncClient direct = builder(args).directMode().buildAsyncClient();
        CosmosAsyncClient gateway = builder(args).gatewayMode().buildAsyncClient()) {
      for (Workload workload :
          List.of(
              new Workload("Point reads, 32 at a time", 32, SdkLoad::read),
              new Workload("Point reads, one at a time", 1, SdkLoad::read),
              new Workload("Upserts, 32 at a time", 32, CosmosAsyncContainer::upsertItem))) {
        load.compare(workload, orders(direct), orders(gateway));
      }
    }
  }

  private static CosmosClientBuilder builder(String[] args) {
    return new CosmosClientBuilder().endpoint(args[0]).key(args[1]);
  }

  private static CosmosAsyncContainer orders(CosmosAsyncClient client) {
    return client.getDatabase("shop").getContainer("orders");
  }

  private static Mono<?> read(CosmosAsyncContainer container, ObjectNode item) {
    var key = new PartitionKey(item.get("customerId").asText());
    return container
        .readItem(item.get("id").asText(), key, ObjectNode.class)
        .filter(response -> item.get("note").equals(response.getItem().get("note")))
        .switchIfEmpty(Mono.error(() -> new IllegalStateException("Wrong answer for " + item)));
  }

  private void compare(
      Workload workload, CosmosAsyncContainer direct, CosmosAsyncContainer gateway) {
    double directRate = 0;
    double gatewayRate = 0;
    // As many turns again come first, to warm up.
    for (int i = -TURNS; i < TURNS; i++) {
      double weight = i < 0 ? 0 : 1.0 / TURNS;
      directRate += weight * rate(workload, direct);
      gatewayRate += weight * rate(workload, gateway);
    }
    System.out.println(workload.name + "\t" + directRate + "\t" + gatewayRate);
  }

  private double rate(Workload workload, CosmosAsyncContainer container) {
    long start = System.nanoTime();
    long done =
        Flux.range(0, Integer.MAX_VALUE)
            .takeWhile(i -> System.nanoTime() - start < turn.toNanos())
            .map(i -> items.get(ThreadLocalRandom.current().nextInt(items.size())))
            .flatMap(item -> workload.operation.apply(container, item), workload.atOnce)
            .count()
            .blockOptional()
            .orElseThrow();
    return done * 1e9 / (System.nanoTime() - start);
  }
}
