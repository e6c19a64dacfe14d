package io.orrery.sdk.resources;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosAsyncDatabase;
import com.azure.cosmos.CosmosAsyncUser;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.ReadConsistencyStrategy;
import com.azure.cosmos.models.CosmosClientEncryptionKeyProperties;
import com.azure.cosmos.models.CosmosConflictRequestOptions;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosPermissionProperties;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.CosmosUserProperties;
import com.azure.cosmos.models.EncryptionKeyWrapMetadata;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PermissionMode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;

/** The calls of the Java SDK that few applications make. */
class LesserCallsTest {
  private static final String ALL = "SELECT * FROM r";

  @SdkTest
  void encryptionKeysAreKeptAndRewrapped(Sdk sdk) {
    CosmosAsyncDatabase database = sdk.asyncClient().getDatabase(sdk.database().getId());
    String id = Sdk.uniqueName("key");
    var wrapping = new EncryptionKeyWrapMetadata("vault", "main", "https://v/1", "RSA-OAEP");
    var key =
        new CosmosClientEncryptionKeyProperties(
            id, "AEAD_AES_256_CBC_HMAC_SHA256", new byte[] {1}, wrapping);

    database.createClientEncryptionKey(key).block();
    refused(409, () -> database.createClientEncryptionKey(key).block());
    var stored = database.getClientEncryptionKey(id);
    stored
        .replace(stored.read().block().getProperties().setWrappedDataEncryptionKey(new byte[] {2}))
        .block();

    assertThat(stored.read().block().getProperties().getWrappedDataEncryptionKey())
        .containsExactly(2);
    assertThat(database.readAllClientEncryptionKeys().toIterable())
        .anyMatch(each -> each.getId().equals(id));
    assertThat(database.queryClientEncryptionKeys(named(id)).toIterable()).hasSize(1);
  }

  @SdkTest
  void usersAndPermissionsAreQueriedAndReplaced(Sdk sdk) {
    CosmosAsyncDatabase database = sdk.asyncClient().getDatabase(sdk.database().getId());
    String id = Sdk.uniqueName("user");
    database.upsertUser(new CosmosUserProperties().setId(id)).block();
    CosmosAsyncUser user = database.getUser(id);
    var permission =
        new CosmosPermissionProperties()
            .setId("p")
            .setContainerName(sdk.newContainer("/k").getId())
            .setPermissionMode(PermissionMode.READ);
    var created = user.createPermission(permission, null).block().getProperties();

    user.replace(user.read().block().getProperties()).block();
    user.getPermission("p").replace(created.setPermissionMode(PermissionMode.ALL), null).block();

    assertThat(database.queryUsers(named(id)).toIterable()).hasSize(1);
    assertThat(user.queryPermissions(ALL).toIterable())
        .extracting(CosmosPermissionProperties::getPermissionMode)
        .containsExactly(PermissionMode.ALL);
    user.getPermission("p").delete(null).block();
    assertThat(user.readAllPermissions().toIterable()).isEmpty();
  }

  @SdkTest
  void theOtherFeedsOfAContainerAreQueried(Sdk sdk) {
    var container = sdk.async(sdk.newContainer("/k", 30_000));
    var options = new CosmosQueryRequestOptions();

    assertThat(container.queryConflicts(ALL).toIterable()).isEmpty();
    assertThat(container.getScripts().queryTriggers(ALL, options).toIterable()).isEmpty();
    assertThat(container.getScripts().queryUserDefinedFunctions(ALL, options).toIterable())
        .isEmpty();
    var keyed = new CosmosConflictRequestOptions(new PartitionKey("a"));
    refused(404, () -> container.getConflict("none").read(keyed).block());
  }

  @SdkTest
  @SuppressWarnings("deprecation") // Applications still warm up this way.
  void itemsAreReadByManyKeysAndUnderEachStrategy(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/k", 30_000);
    sdk.load(container, 12, i -> json("{'id':'%d','k':'k%d'}", i, i % 6));
    sdk.async(container).openConnectionsAndInitCaches().block();
    List<PartitionKey> keys = List.of(new PartitionKey("k1"), new PartitionKey("k4"));

    assertThat(sdk.async(container).readManyByPartitionKeys(keys, ObjectNode.class).toIterable())
        .extracting(item -> item.get("id").asText())
        .containsExactlyInAnyOrder("1", "7", "4", "10");
    for (var strategy :
        List.of(ReadConsistencyStrategy.EVENTUAL, ReadConsistencyStrategy.LATEST_COMMITTED)) {
      var options = new CosmosItemRequestOptions().setReadConsistencyStrategy(strategy);
      assertThat(container.readItem("1", keys.get(0), options, ObjectNode.class).getStatusCode())
          .isEqualTo(200);
    }
  }

  private static String named(String id) {
    return ALL + " WHERE r.id = '" + id + "'";
  }
}
