package io.orrery.sdk.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.azure.cosmos.CosmosAsyncClient;
import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.implementation.ImplementationBridgeHelpers.CosmosClientHelper;
import com.azure.cosmos.models.CosmosBulkOperations;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosItemOperation;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyDefinition;
import com.azure.cosmos.models.PartitionKeyDefinitionVersion;
import com.azure.cosmos.models.PartitionKind;
import com.azure.cosmos.models.ThroughputProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** Azure's Java SDK, connected to one server in one mode, with a database of its own. */
public final class Sdk {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final AtomicInteger NAMES = new AtomicInteger();

  static {
    // Or each client calls the cloud's metadata address, even when run outside Maven.
    System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
  }

  private final Orrery server;
  private final Mode mode;
  private final CosmosClient client;
  private final CosmosDatabase database;

  Sdk(Orrery server, Mode mode) {
    this.server = server;
    this.mode = mode;
    client = builder().buildClient();
    database = client.getDatabase(uniqueName("db"));
    client.createDatabase(database.getId());
  }

  static Stream<Sdk> inEachMode() {
    return Stream.of(Mode.values()).map(Orrery.shared()::sdk);
  }

  public Orrery server() {
    return server;
  }

  public Mode mode() {
    return mode;
  }

  /** For a client with other settings or empty caches, which the caller closes. */
  public CosmosClientBuilder builder() {
    return mode.configure(new CosmosClientBuilder())
        .endpoint(server.endpoint().toString())
        .key(Orrery.KEY)
        .contentResponseOnWriteEnabled(true);
  }

  /** A client that tests share. Never close it. */
  public CosmosClient client() {
    return client;
  }

  public CosmosAsyncClient asyncClient() {
    return CosmosClientHelper.getCosmosClientAccessor().getCosmosAsyncClient(client);
  }

  public CosmosDatabase database() {
    return database;
  }

  /** A new, unthrottled container with a key such as {@code /a,/b}. */
  public CosmosContainer newContainer(String keyPaths) {
    return newContainer(definition(keyPaths));
  }

  public CosmosContainer newContainer(String keyPaths, int throughput) {
    return newContainer(definition(keyPaths), throughput);
  }

  public CosmosContainer newContainer(CosmosContainerProperties definition) {
    database.createContainer(definition);
    return database.getContainer(definition.getId());
  }

  public CosmosContainer newContainer(CosmosContainerProperties definition, int throughput) {
    database.createContainer(definition, ThroughputProperties.createManualThroughput(throughput));
    return database.getContainer(definition.getId());
  }

  /** The asynchronous face of a container in this database. */
  public CosmosAsyncContainer async(CosmosContainer container) {
    return asyncClient().getDatabase(database.getId()).getContainer(container.getId());
  }

  /** A container in this database, as another client sees it. */
  public CosmosContainer through(CosmosClient other, CosmosContainer container) {
    return other.getDatabase(database.getId()).getContainer(container.getId());
  }

  /** The path of a container in this database: {@code /dbs/db1/colls/c2}. */
  public String path(CosmosContainer container) {
    return "/dbs/" + database.getId() + "/colls/" + container.getId();
  }

  /** Upserts items 0 to count - 1 in bulk, and asserts that all are stored. */
  public void load(CosmosContainer container, int count, IntFunction<ObjectNode> item) {
    PartitionKeyDefinition key = container.read().getProperties().getPartitionKeyDefinition();
    List<CosmosItemOperation> upserts =
        IntStream.range(0, count)
            .mapToObj(item)
            .map(each -> CosmosBulkOperations.getUpsertItemOperation(each, keyOf(each, key)))
            .toList();
    assertThat(container.executeBulkOperations(upserts))
        .hasSize(count)
        .allSatisfy(
            result -> {
              assertThat(result.getException()).isNull();
              assertThat(result.getResponse().getStatusCode()).isIn(200, 201);
            });
  }

  private static PartitionKey keyOf(ObjectNode item, PartitionKeyDefinition definition) {
    return PartitionKey.fromItem(JSON.convertValue(item, new TypeReference<>() {}), definition);
  }

  /** Splits a physical partition, without the SDK's knowledge. */
  public void split(CosmosContainer container, String rangeId) {
    server
        .request("POST", "/_orrery" + path(container) + "/split")
        .json("{'range':%s}", rangeId)
        .ok();
  }

  public void merge(CosmosContainer container, int partitionsLeft) {
    server
        .request("POST", "/_orrery" + path(container) + "/merge")
        .json("{'to':%d}", partitionsLeft)
        .ok();
  }

  /** How many requests each live range has served lately, by its id, in hash order. */
  public Map<String, Long> requestsByRange(CosmosContainer container) {
    JsonNode report =
        server
            .request("GET", "/_orrery" + path(container) + "/partitions")
            .header("x-orrery-seconds", 900)
            .ok()
            .json();
    Map<String, Long> requests = new LinkedHashMap<>();
    for (JsonNode partition : report.get("partitions")) {
      requests.put(partition.at("/range/id").asText(), partition.at("/use/requests").asLong());
    }
    return requests;
  }

  /** A definition with a new name and a key such as {@code /a,/b}. */
  public static CosmosContainerProperties definition(String keyPaths) {
    List<String> paths = List.of(keyPaths.split(","));
    var key =
        new PartitionKeyDefinition()
            .setPaths(paths)
            .setKind(paths.size() > 1 ? PartitionKind.MULTI_HASH : PartitionKind.HASH)
            .setVersion(PartitionKeyDefinitionVersion.V2);
    return new CosmosContainerProperties(uniqueName("c"), key);
  }

  public static String uniqueName(String prefix) {
    return prefix + NAMES.incrementAndGet();
  }

  /** JSON in which single quotes stand for double ones. */
  public static ObjectNode json(String template, Object... values) {
    try {
      return (ObjectNode) JSON.readTree(template.replace('\'', '"').formatted(values));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** All the results of a query across partitions. */
  public static <T> List<T> query(CosmosContainer container, String sql, Class<T> type) {
    return container.queryItems(sql, new CosmosQueryRequestOptions(), type).stream().toList();
  }

  /** Asserts that a call fails with a status, and returns the failure. */
  public static CosmosException refused(int status, Executable call) {
    CosmosException failure = assertThrows(CosmosException.class, call);
    assertThat(failure.getStatusCode()).as(failure::getShortMessage).isEqualTo(status);
    return failure;
  }

  void close() {
    client.close();
  }

  @Override
  public String toString() {
    return mode.name().toLowerCase(Locale.ROOT);
  }
}
