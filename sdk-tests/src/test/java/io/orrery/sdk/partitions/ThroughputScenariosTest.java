package io.orrery.sdk.partitions;

import static io.orrery.sdk.harness.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosAsyncClient;
import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.ThrottlingRetryOptions;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedResponse;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * What budgets and fan-out do to an application. A load that must pass fits within one second's
 * budgets, and one that must not is repeated until it lands in one second, so no test needs speed.
 */
class ThroughputScenariosTest {
  /** A write counts as about 590 RU, so a budget of 10,000 admits 17 a second. */
  private static final int LOAD_SCALE = 100;

  private static final int MOST_ROUNDS = 20;

  /** These hash two to each of three ranges. */
  private static final List<String> QUIET = List.of("Apex", "Basalt", "Ember", "Fjord");

  private static final List<String> SHARING = List.of("Cirrus", "Dynamo");

  private static CosmosAsyncClient withoutRetries(Sdk sdk) {
    var never = new ThrottlingRetryOptions().setMaxRetryAttemptsOnThrottledRequests(0);
    return sdk.builder().throttlingRetryOptions(never).buildAsyncClient();
  }

  private static List<String> skewedLoad() {
    List<String> tenants = new ArrayList<>(Collections.nCopies(26, "Dynamo"));
    tenants.addAll(Collections.nCopies(4, "Cirrus"));
    tenants.addAll(QUIET);
    return tenants;
  }

  /** Writes once for each entry, and returns the tenants that got a 429. */
  private static Set<String> throttled(
      CosmosAsyncClient client, Watched target, List<String> tenants, int round) {
    CosmosAsyncContainer container =
        client
            .getDatabase(target.sdk().database().getId())
            .getContainer(target.container().getId());
    IntFunction<ObjectNode> item =
        n -> json("{'id':'%d-%d','TenantId':'%s'}", round, n, tenants.get(n));
    return Set.copyOf(
        Flux.range(0, tenants.size())
            .flatMap(n -> tenantIfThrottled(container, item.apply(n)), 8)
            .collectList()
            .block());
  }

  private static Mono<String> tenantIfThrottled(CosmosAsyncContainer container, ObjectNode item) {
    return container
        .createItem(item)
        .then(Mono.<String>empty())
        .onErrorResume(
            CosmosException.class,
            refusal -> {
              assertThat(refusal.getStatusCode()).isEqualTo(429);
              assertThat(refusal.getSubStatusCode()).isEqualTo(3200);
              assertThat(refusal.getRetryAfterDuration()).isPositive();
              return Mono.just(item.get("TenantId").asText());
            });
  }

  /** The quiet tenants' partitions have room for all the rounds that it takes. */
  private static void overload(CosmosAsyncClient client, Watched target) {
    Set<String> refused = new HashSet<>(throttled(client, target, skewedLoad(), 0));
    List<String> busy = skewedLoad().stream().filter(SHARING::contains).toList();
    for (int round = 1; round < MOST_ROUNDS && !refused.containsAll(SHARING); round++) {
      refused.addAll(throttled(client, target, busy, round));
    }
    assertThat(refused).containsExactlyInAnyOrderElementsOf(SHARING);
  }

  @SdkTest
  void aBusyTenantThrottlesItsNeighbourAndAnEvenKeyPassesTheSameLoad(Sdk sdk) {
    Watched byTenant = Watched.scaled(sdk, "/TenantId", 30_000, 1, LOAD_SCALE);
    Watched byId = Watched.scaled(sdk, "/id", 30_000, 1, LOAD_SCALE);
    try (CosmosAsyncClient client = withoutRetries(sdk)) {
      overload(client, byTenant);
      assertThat(throttled(client, byId, skewedLoad(), 0)).isEmpty();
    }
    assertThat(byTenant.each("/use/throttled")).startsWith(0L, 0L);
    assertThat(byTenant.report().at("/findings/0/key")).hasToString("[\"Dynamo\"]");
  }

  @SdkTest
  void redistributionStopsAPartitionsThrottling(Sdk sdk) throws InterruptedException {
    Watched orders = Watched.scaled(sdk, "/TenantId", 30_000, 1, LOAD_SCALE / 2);
    orders.setThroughput(12_000);
    try (CosmosAsyncClient client = withoutRetries(sdk)) {
      overload(client, orders);
      orders.post("redistribute", "{'targets':{'2':10000}}");
      Thread.sleep(1000 - System.currentTimeMillis() % 1000);
      assertThat(throttled(client, orders, skewedLoad(), MOST_ROUNDS)).isEmpty();
    }
    assertThat(orders.each("/range/budget")).containsExactly(1000L, 1000L, 10_000L);
  }

  @SdkTest
  void aTenantOnSeveralPartitionsHasMoreThanTenThousand(Sdk sdk) {
    Watched orders = Watched.scaled(sdk, "/TenantId,/UserId", 10_000, 1, LOAD_SCALE);
    IntFunction<ObjectNode> item =
        n -> json("{'id':'%d','TenantId':'Contoso','UserId':'u%d'}", n, n % 24);
    orders.load(0, 24, item);
    orders.setThroughput(20_000);
    try (CosmosAsyncClient client = withoutRetries(sdk)) {
      CosmosAsyncContainer container =
          client.getDatabase(sdk.database().getId()).getContainer(orders.container().getId());
      double ru =
          Flux.range(24, 24)
              .flatMap(n -> container.createItem(item.apply(n)))
              .reduce(0.0, (sum, response) -> sum + response.getRequestCharge())
              .block();
      assertThat(ru * LOAD_SCALE).isGreaterThan(15_000);
    }
    assertThat(orders.each("/range/items")).containsExactly(24L, 24L);
  }

  @SdkTest
  void aQueryWithoutTheKeyPaysForEveryPartition(Sdk sdk) {
    List<Double> fanOut = new ArrayList<>();
    for (int partitions : List.of(1, 2, 5)) {
      Watched users = Watched.create(sdk, "/username", partitions * 10_000);
      // This name hashes to the last range: the SDK drops the charge of empty pages at the end.
      users
          .container()
          .createItem(json("{'id':'a','username':'Northwind','favoriteColor':'teal'}"));
      assertThat(charge(users, "c.username = 'Northwind'")).isEqualTo(2.81);
      fanOut.add(Math.rint(charge(users, "c.favoriteColor = 'teal'") / 2.8));
      assertThat(users.each("/use/requests"))
          .hasSize(partitions)
          .containsOnlyOnce(3L)
          .allMatch(n -> n >= 1);
    }
    assertThat(fanOut).containsExactly(1.0, 2.0, 5.0);
  }

  private static double charge(Watched users, String filter) {
    return users
        .container()
        .queryItems(
            "SELECT * FROM c WHERE " + filter, new CosmosQueryRequestOptions(), ObjectNode.class)
        .streamByPage()
        .mapToDouble(FeedResponse::getRequestCharge)
        .sum();
  }
}
