package io.orrery.sdk.resources;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.query;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AzureKeyCredential;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.models.CosmosChangeFeedRequestOptions;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosContainerRequestOptions;
import com.azure.cosmos.models.CosmosContainerResponse;
import com.azure.cosmos.models.CosmosDatabaseProperties;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.ExcludedPath;
import com.azure.cosmos.models.FeedRange;
import com.azure.cosmos.models.IncludedPath;
import com.azure.cosmos.models.IndexingPolicy;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.ThroughputProperties;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Orrery;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;
import java.util.stream.IntStream;

class CatalogTest {

  @SdkTest
  void aDatabaseIsCreatedListedQueriedAndDeletedWithItsContainers(Sdk sdk) {
    CosmosClient client = sdk.client();
    String name = Sdk.uniqueName("Caffè 港+");
    assertThat(client.createDatabaseIfNotExists(name).getStatusCode()).isEqualTo(201);
    assertThat(client.createDatabaseIfNotExists(name).getStatusCode()).isEqualTo(200);
    refused(409, () -> client.createDatabase(name));
    CosmosDatabase database = client.getDatabase(name);
    database.createContainer(name, "/id");
    CosmosContainer container = database.getContainer(name);
    container.createItem(json("{'id':'a'}"));
    assertThat(query(container, "SELECT VALUE c.id FROM c", String.class)).containsExactly("a");
    var fromStart =
        CosmosChangeFeedRequestOptions.createForProcessingFromBeginning(FeedRange.forFullRange());
    assertThat(container.queryChangeFeed(fromStart, ObjectNode.class).stream()).hasSize(1);

    assertThat(client.readAllDatabases())
        .extracting(CosmosDatabaseProperties::getId)
        .contains(name);
    assertThat(client.queryDatabases("SELECT * FROM d WHERE d.id = '" + name + "'", null))
        .hasSize(1);

    database.delete();
    refused(404, database::read);
    refused(404, container::read);
    refused(404, () -> container.readItem("a", new PartitionKey("a"), ObjectNode.class));
    refused(404, () -> container.createItem(json("{'id':'b'}")));
    refused(404, () -> query(container, "SELECT * FROM c", ObjectNode.class));
  }

  @SdkTest
  void containersAreListedAPageAtATime(Sdk sdk) {
    String name = Sdk.uniqueName("db");
    sdk.client().createDatabase(name);
    CosmosDatabase database = sdk.client().getDatabase(name);
    List<String> names = List.of("e", "d", "c", "b", "a");
    names.forEach(each -> database.createContainerIfNotExists(each, "/id"));
    refused(409, () -> database.createContainer("a", "/id"));

    assertThat(database.readAllContainers().streamByPage(2).map(page -> page.getResults().size()))
        .containsExactly(2, 2, 1);
    assertThat(database.readAllContainers())
        .extracting(CosmosContainerProperties::getId)
        .isEqualTo(names);
    assertThat(database.queryContainers("SELECT * FROM c WHERE c.id < 'c'")).hasSize(2);
  }

  @SdkTest
  void aContainersSettingsCanBeReplaced(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/a,/b");
    CosmosContainerProperties before = container.read().getProperties();
    var policy =
        new IndexingPolicy()
            .setIncludedPaths(List.of(new IncludedPath("/a/?")))
            .setExcludedPaths(List.of(new ExcludedPath("/*")));

    container.replace(
        container
            .read()
            .getProperties()
            .setDefaultTimeToLiveInSeconds(60)
            .setIndexingPolicy(policy));

    CosmosContainerResponse read =
        container.read(new CosmosContainerRequestOptions().setQuotaInfoEnabled(true));
    CosmosContainerProperties after = read.getProperties();
    assertThat(after.getDefaultTimeToLiveInSeconds()).isEqualTo(60);
    assertThat(after.getIndexingPolicy().getIncludedPaths())
        .extracting(IncludedPath::getPath)
        .containsExactly("/a/?");
    assertThat(after.getResourceId()).isEqualTo(before.getResourceId());
    assertThat(read.getResponseHeaders())
        .containsEntry("x-ms-documentdb-collection-index-transformation-progress", "100");
    refused(
        412,
        () ->
            container.replace(
                before, new CosmosContainerRequestOptions().setIfMatchETag(before.getETag())));
    assertThat(
            sdk.async(container)
                .readAllConflicts(new CosmosQueryRequestOptions())
                .collectList()
                .block())
        .isEmpty();
  }

  @SdkTest
  void aKeyCannotBeChangedInPlace(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/TenantId");

    for (String paths : List.of("/UserId", "/TenantId,/UserId")) {
      CosmosContainerProperties changed =
          container
              .read()
              .getProperties()
              .setPartitionKeyDefinition(Sdk.definition(paths).getPartitionKeyDefinition());
      assertThat(refused(400, () -> container.replace(changed)).getMessage())
          .contains("orrery copy");
    }
    assertThat(container.read().getProperties().getPartitionKeyDefinition().getPaths())
        .containsExactly("/TenantId");
  }

  @SdkTest
  void throughputIsReadAndReplaced(Sdk sdk) {
    CosmosContainer manual = sdk.newContainer("/id", 30_000);
    assertThat(manual.getFeedRanges()).hasSize(3);
    manual.replaceThroughput(ThroughputProperties.createManualThroughput(500));
    assertThat(manual.readThroughput().getProperties().getManualThroughput()).isEqualTo(500);
    assertThat(manual.readThroughput().getMinThroughput()).isEqualTo(400);
    refused(400, () -> manual.replaceThroughput(ThroughputProperties.createManualThroughput(450)));
    assertThat(sdk.newContainer("/id").readThroughput().getProperties().getManualThroughput())
        .isEqualTo(400);

    String name = Sdk.uniqueName("shared");
    sdk.client().createDatabase(name, ThroughputProperties.createAutoscaledThroughput(4000));
    CosmosDatabase shared = sdk.client().getDatabase(name);
    shared.replaceThroughput(ThroughputProperties.createAutoscaledThroughput(6000));
    assertThat(shared.readThroughput().getProperties().getAutoscaleMaxThroughput()).isEqualTo(6000);
    shared.createContainer("sharer", "/id");
    refused(400, shared.getContainer("sharer")::readThroughput);
  }

  @SdkTest
  void aContainerCreatedAgainDoesNotConfuseAClientThatCachedIt(Sdk sdk) {
    CosmosContainer cached = sdk.newContainer("/old", 30_000);
    IntStream.range(0, 9).forEach(i -> cached.createItem(json("{'id':'a%d','old':%d}", i, i)));
    assertThat(query(cached, "SELECT * FROM c", ObjectNode.class)).hasSize(9);

    createAgain(sdk, cached, "/new", 400);
    cached.createItem(json("{'id':'b','new':'x'}"));
    assertThat(query(cached, "SELECT VALUE c.id FROM c", String.class)).containsExactly("b");

    createAgain(sdk, cached, "/new", 20_000);
    assertThat(query(cached, "SELECT VALUE c.id FROM c", String.class)).isEmpty();

    createAgain(sdk, cached, "/new", 400);
    CosmosException missing =
        refused(404, () -> cached.readItem("b", new PartitionKey("x"), ObjectNode.class));
    assertThat(missing.getSubStatusCode()).isZero();
  }

  @SdkTest
  void aWrongKeyIsRefusedOnEveryTransport(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/id");
    var credential = new AzureKeyCredential(Orrery.KEY);
    try (CosmosClient client = sdk.builder().credential(credential).buildClient()) {
      CosmosContainer through = sdk.through(client, container);
      through.createItem(json("{'id':'a'}"));

      credential.update("d3Jvbmc=");

      refused(401, () -> through.readItem("a", new PartitionKey("a"), ObjectNode.class));
      refused(401, () -> through.createItem(json("{'id':'b'}")));
    }
  }

  /** Behind the SDK's back, as another process would. */
  private static void createAgain(Sdk sdk, CosmosContainer container, String key, int throughput) {
    sdk.server().request("DELETE", sdk.path(container)).ok();
    sdk.server()
        .request("POST", "/dbs/" + sdk.database().getId() + "/colls")
        .header("x-ms-offer-throughput", throughput)
        .json("{'id':'%s','partitionKey':{'paths':['%s']}}", container.getId(), key)
        .ok();
  }
}
