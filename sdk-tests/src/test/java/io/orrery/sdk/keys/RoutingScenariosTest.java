package io.orrery.sdk.keys;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.implementation.routing.PartitionKeyInternal;
import com.azure.cosmos.implementation.routing.PartitionKeyInternalHelper;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosItemResponse;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.FeedRange;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyDefinitionVersion;
import com.azure.cosmos.models.ThroughputProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where keys are placed, and which physical partitions a query visits. */
class RoutingScenariosTest {

  @SdkTest
  void aKeyLivesWholeOnThePartitionThatTheSdkComputes(Sdk sdk) {
    for (PartitionKeyDefinitionVersion version : PartitionKeyDefinitionVersion.values()) {
      CosmosContainerProperties definition = Sdk.definition("/user");
      definition.getPartitionKeyDefinition().setVersion(version);
      CosmosContainer container = sdk.newContainer(definition, 30_000);
      sdk.load(container, 60, i -> json("{'id':'i%d','user':'u%d'}", i, i % 20));
      assertPlacement(sdk, container, 3);

      container.replaceThroughput(ThroughputProperties.createManualThroughput(50_000));
      assertPlacement(sdk, container, 5);
    }
  }

  @SdkTest
  void aFilterOnTheKeyVisitsOnlyThePartitionsThatHoldItsValues(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/user", 50_000);
    sdk.load(container, 20, i -> json("{'id':'i%d','user':'u%d'}", i, i));

    assertVisits(sdk, container, "c.user = 'u1'", List.of("i1"), holders(sdk, container, "u1"));
    Set<String> holders = holders(sdk, container, "u1", "u2", "u3");
    assertThat(holders).hasSizeBetween(2, 3);
    assertVisits(
        sdk, container, "c.user IN ('u1', 'u2', 'u3')", List.of("i1", "i2", "i3"), holders);
  }

  @SdkTest
  void customersKeyedByIdAreFoundForOneUnitEach(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/id", 30_000);
    sdk.load(container, 300, i -> json("{'id':'c%d'}", i));
    container.upsertItem(json("{'id':'c7','name':'Ada'}"));

    CosmosItemResponse<ObjectNode> read =
        container.readItem("c7", new PartitionKey("c7"), ObjectNode.class);
    assertThat(read.getItem().get("name").asText()).isEqualTo("Ada");
    assertThat(read.getRequestCharge()).isEqualTo(1);
    assertThat(container.getFeedRanges())
        .allSatisfy(range -> assertThat(users(container, range, "c.id")).hasSizeBetween(70, 130));
  }

  @SdkTest
  void aHierarchyRoutesByAsManyLeadingLevelsAsTheFilterGives(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/tenant,/user", 30_000);
    sdk.load(container, 40, i -> json("{'id':'n%d','tenant':'north','user':'u%d'}", i, i));
    sdk.load(container, 5, i -> json("{'id':'s%d','tenant':'south','user':'u%d'}", i, i));
    sdk.split(container, holder(sdk, container, "north", "u0"));
    container.getFeedRanges();
    Set<String> north = new HashSet<>();
    IntStream.range(0, 40).forEach(i -> north.add(holder(sdk, container, "north", "u" + i)));
    assertThat(north).hasSize(2);

    assertVisits(
        sdk,
        container,
        "c.tenant = 'north' AND c.user = 'u3'",
        List.of("n3"),
        Set.of(holder(sdk, container, "north", "u3")));
    assertVisits(
        sdk,
        container,
        "c.tenant = 'north'",
        IntStream.range(0, 40).mapToObj(i -> "n" + i).toList(),
        north);
    assertVisits(
        sdk,
        container,
        "c.user = 'u3'",
        List.of("n3", "s3"),
        sdk.requestsByRange(container).keySet());
  }

  private static void assertPlacement(Sdk sdk, CosmosContainer container, int partitions) {
    assertThat(container.getFeedRanges()).hasSize(partitions);
    Set<String> seen = new HashSet<>();
    for (FeedRange range : container.getFeedRanges()) {
      List<String> users = users(container, range, "c.user");
      for (String user : Set.copyOf(users)) {
        assertThat(Collections.frequency(users, user)).isEqualTo(3);
        assertThat(seen.add(user)).isTrue();
        String served =
            container
                .readItem("i" + user.substring(1), new PartitionKey(user), ObjectNode.class)
                .getSessionToken();
        assertThat(served).startsWith(holder(sdk, container, user) + ":");
      }
    }
    assertThat(seen).hasSize(20);
  }

  private static void assertVisits(
      Sdk sdk, CosmosContainer container, String filter, List<String> ids, Set<String> ranges) {
    Map<String, Long> before = sdk.requestsByRange(container);
    assertThat(query(container, "SELECT VALUE c.id FROM c WHERE " + filter, String.class))
        .containsExactlyInAnyOrderElementsOf(ids);
    Map<String, Long> visited = new HashMap<>(sdk.requestsByRange(container));
    visited.entrySet().removeAll(before.entrySet());
    assertThat(visited.keySet()).as(filter).isEqualTo(ranges);
  }

  private static List<String> users(CosmosContainer container, FeedRange range, String property) {
    var options = new CosmosQueryRequestOptions().setFeedRange(range);
    return container
        .queryItems("SELECT VALUE " + property + " FROM c", options, String.class)
        .stream()
        .toList();
  }

  private static Set<String> holders(Sdk sdk, CosmosContainer container, String... users) {
    return Stream.of(users).map(user -> holder(sdk, container, user)).collect(Collectors.toSet());
  }

  /** The id of the range that holds a key, by the SDK's own hashing. */
  private static String holder(Sdk sdk, CosmosContainer container, String... levels) {
    String hash =
        PartitionKeyInternalHelper.getEffectivePartitionKeyString(
            PartitionKeyInternal.fromObjectArray(levels, true),
            container.read().getProperties().getPartitionKeyDefinition());
    for (JsonNode range :
        sdk.server()
            .request("GET", sdk.path(container) + "/pkranges")
            .ok()
            .json()
            .get("PartitionKeyRanges")) {
      if (hash.compareTo(range.get("maxExclusive").asText()) < 0) {
        return range.get("id").asText();
      }
    }
    throw new AssertionError("no range holds " + hash);
  }
}
