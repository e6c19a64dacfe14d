package io.orrery.sdk.partitions;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosContainerRequestOptions;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;
import java.util.function.IntFunction;

/** What happens as containers fill: limits, splits and merges. */
class StorageScenariosTest {
  private static final long GB = 1L << 30;

  /** At this scale an order counts as a little under 1 GB. */
  private static final int GIGABYTE_ORDERS = 800_000;

  private static final List<String> TENANTS = List.of("Apex", "Contoso", "Dynamo");

  private static ObjectNode order(int number, String tenant, String user) {
    return json(
        "{'id':'o%d','TenantId':'%s','UserId':'%s','note':'%s'}",
        number, tenant, user, "x".repeat(1000));
  }

  private static ObjectNode ofFewTenants(int number) {
    return order(number, TENANTS.get(number % 3), "user-" + number);
  }

  @SdkTest
  void aPartitionSplitsPastFiftyGigabytesAndWhenThroughputNeedsIt(Sdk sdk) throws Exception {
    Watched orders = Watched.scaled(sdk, "/UserId", 10_000, GIGABYTE_ORDERS, 1);
    orders.load(0, 45, StorageScenariosTest::ofFewTenants);
    assertThat(orders.container().getFeedRanges()).hasSize(1);

    orders.load(45, 20, StorageScenariosTest::ofFewTenants);
    for (int tries = 0; tries < 1000 && orders.each("/range/id").size() == 1; tries++) {
      Thread.sleep(20);
    }
    assertThat(orders.each("/range/bytes")).hasSize(2).allMatch(n -> n > 20 * GB && n < 50 * GB);
    assertThat(orders.each("/range/budget")).containsOnly(5000L);

    orders.setThroughput(45_000);
    assertThat(orders.container().getFeedRanges()).hasSize(5);
    orders.setThroughput(1000);
    assertThat(orders.each("/range/budget")).hasSize(5).containsOnly(200L);
    assertThat(Sdk.query(orders.container(), "SELECT VALUE c.id FROM c", String.class))
        .hasSize(65)
        .doesNotHaveDuplicates();
  }

  @SdkTest
  void aHugeTenantIsRefusedWhileOthersCarryOnAndAnotherKeySpreadsIt(Sdk sdk) {
    List<String> others = List.of("B", "C", "D", "D", "D", "D", "D", "E", "F");
    IntFunction<ObjectNode> item = n -> order(n, n < 30 ? "A" : others.get(n - 30), "u");
    Watched byTenant = Watched.scaled(sdk, "/TenantId", 30_000, GIGABYTE_ORDERS, 1);
    CosmosContainer orders = byTenant.container();
    var full =
        refused(
            403,
            () -> {
              for (int n = 0; n < 30; n++) {
                orders.createItem(item.apply(n));
              }
            });
    assertThat(full.getSubStatusCode()).isEqualTo(1014);
    assertThat(byTenant.report().at("/largest/0/bytes").asLong()).isBetween(19 * GB, 20 * GB);
    byTenant.load(30, others.size(), item);

    var a = new PartitionKey("A");
    ObjectNode first = orders.readItem("o0", a, ObjectNode.class).getItem();
    refused(403, () -> orders.upsertItem(first.deepCopy().put("more", "x".repeat(2000))));
    orders.upsertItem(first.put("note", ""));
    orders.deleteItem("o1", a, new CosmosItemRequestOptions());
    orders.createItem(item.apply(29));

    Watched byId = Watched.scaled(sdk, "/id", 30_000, GIGABYTE_ORDERS, 1);
    byId.load(0, 30 + others.size(), item);
    assertThat(byId.largestToMean()).isLessThan(1.5).isLessThan(byTenant.largestToMean());
  }

  @SdkTest
  void underAHierarchyTheLimitIsOnTheUserAndNotTheTenant(Sdk sdk) {
    Watched orders = Watched.scaled(sdk, "/TenantId,/UserId", 10_000, GIGABYTE_ORDERS, 1);
    var full = refused(403, () -> orders.load(0, 25, n -> order(n, "Contoso", "Alice")));
    assertThat(full.getSubStatusCode()).isEqualTo(1014);

    orders.load(100, 25, n -> order(n, "Contoso", "user-" + n));
    orders.setThroughput(20_000);
    JsonNode contoso = orders.report().at("/largest/0");
    assertThat(contoso.get("key")).hasToString("[\"Contoso\"]");
    assertThat(contoso.get("bytes").asLong()).isGreaterThan(40 * GB);
    assertThat(contoso.get("ranges")).hasSize(2);
  }

  @SdkTest
  void withFewTenantsSplitsFollowTheDataAndComeOutEven(Sdk sdk) {
    Watched orders = Watched.scaled(sdk, "/TenantId,/UserId", 9000, 14_500, 1);
    orders.load(0, 300, StorageScenariosTest::ofFewTenants);
    assertThat(orders.each("/range/bytes")).singleElement().matches(bytes -> bytes / GB == 5);

    orders.setThroughput(40_000);
    orders.load(300, 300, StorageScenariosTest::ofFewTenants);
    assertThat(orders.container().getFeedRanges()).hasSize(4);
    assertThat(orders.largestToMean()).isLessThanOrEqualTo(1.25);
  }

  @SdkTest
  void withFewTenantsAMergeLeavesFewerAndEvenerPartitions(Sdk sdk) {
    Watched orders = Watched.create(sdk, "/TenantId,/UserId", 80_000);
    orders.load(0, 60, StorageScenariosTest::ofFewTenants);
    double before = orders.largestToMean();
    assertThat(orders.each("/range/items")).hasSize(8).contains(0L);

    orders.post("merge", "{'to':3}");
    orders.setThroughput(3000);
    assertThat(orders.container().getFeedRanges()).hasSize(3);
    assertThat(orders.each("/range/items")).containsOnly(20L);
    assertThat(orders.largestToMean()).isLessThan(before);
    assertThat(Sdk.query(orders.container(), "SELECT VALUE COUNT(1) FROM c", Integer.class))
        .containsExactly(60);
  }

  @SdkTest
  void sizesAreReportedInTheQuotaAndInTheStatisticsOfEachRange(Sdk sdk) {
    Watched orders = Watched.scaled(sdk, "/TenantId", 30_000, 1024, 1);
    orders.load(0, 10, StorageScenariosTest::ofFewTenants);
    List<Long> kilobytes = orders.each("/range/bytes").stream().map(n -> n / 1024).toList();

    var read =
        orders.container().read(new CosmosContainerRequestOptions().setQuotaInfoEnabled(true));
    long total = kilobytes.stream().mapToLong(Long::longValue).sum();
    assertThat(read.getCurrentResourceQuotaUsage())
        .contains("documentsCount=10;", "documentsSize=" + total + ";");
    JsonNode statistics =
        sdk.server()
            .request("GET", sdk.path(orders.container()))
            .header("x-ms-documentdb-populatepartitionstatistics", "true")
            .ok()
            .json()
            .get("statistics");
    assertThat(statistics).extracting(each -> each.get("sizeInKB").asLong()).isEqualTo(kilobytes);
    assertThat(statistics.at("/0/partitionKeys/0/partitionKey")).hasToString("[\"Apex\"]");
  }
}
