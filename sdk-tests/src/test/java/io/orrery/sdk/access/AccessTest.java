package io.orrery.sdk.access;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosAsyncUser;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosPermissionProperties;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.CosmosUserProperties;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PermissionMode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Mode;
import io.orrery.sdk.harness.Orrery;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Resource tokens and further account keys, on three partitions. */
class AccessTest {
  private static final String SECONDARY = "c2Vjb25kYXJ5";
  private static final String READ_ONLY = "cmVhZC1vbmx5";
  private static final PartitionKey GENOA = new PartitionKey("genoa");

  private static Orrery server;

  @BeforeAll
  static void start() {
    server = Orrery.start("--secondary-key", SECONDARY, "--read-only-key", READ_ONLY);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static CosmosContainer ships(Sdk sdk) {
    CosmosContainer ships = sdk.newContainer("/port", 30_000);
    ships.createItem(json("{'id':'a','port':'genoa'}"));
    ships.createItem(json("{'id':'b','port':'bari'}"));
    return ships;
  }

  private static CosmosAsyncUser newUser(Sdk sdk) {
    String name = Sdk.uniqueName("user");
    sdk.database().createUser(new CosmosUserProperties().setId(name));
    return sdk.asyncClient().getDatabase(sdk.database().getId()).getUser(name);
  }

  private static CosmosPermissionProperties permission(
      CosmosContainer container, PermissionMode mode) {
    return new CosmosPermissionProperties()
        .setId("p")
        .setContainerName(container.getId())
        .setPermissionMode(mode);
  }

  @ParameterizedTest
  @EnumSource
  void aTokenForOneKeyReachesOnlyThatKeyUntilItIsRevoked(Mode mode) {
    Sdk sdk = server.sdk(mode);
    CosmosContainer ships = ships(sdk);
    CosmosAsyncUser user = newUser(sdk);
    String token =
        user.createPermission(
                permission(ships, PermissionMode.ALL).setResourcePartitionKey(GENOA), null)
            .block()
            .getProperties()
            .getToken();
    try (CosmosClient client = sdk.builder().resourceToken(token).buildClient()) {
      CosmosContainer limited = sdk.through(client, ships);
      limited.createItem(json("{'id':'c','port':'genoa'}"));
      var inGenoa = new CosmosQueryRequestOptions().setPartitionKey(GENOA);
      assertThat(
              limited.queryItems("SELECT VALUE c.id FROM c ORDER BY c.id", inGenoa, String.class))
          .containsExactly("a", "c");
      refused(403, () -> limited.readItem("b", new PartitionKey("bari"), ObjectNode.class));
      refused(403, () -> limited.createItem(json("{'id':'d','port':'bari'}")));
      refused(
          403, () -> Sdk.query(limited, "SELECT * FROM c WHERE c.port = 'bari'", ObjectNode.class));
      refused(403, limited::delete);

      user.delete().block();
      refused(401, () -> limited.readItem("a", GENOA, ObjectNode.class));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aReadPermissionAndAReadOnlyKeyCannotWrite(Mode mode) {
    Sdk sdk = server.sdk(mode);
    CosmosContainer ships = ships(sdk);
    CosmosAsyncUser user = newUser(sdk);
    user.upsertPermission(permission(ships, PermissionMode.READ), null).block();
    List<CosmosPermissionProperties> permissions = user.readAllPermissions().collectList().block();
    try (CosmosClient permitted =
            sdk.builder().resourceToken(permissions.get(0).getToken()).buildClient();
        CosmosClient reader = sdk.builder().key(READ_ONLY).buildClient();
        CosmosClient writer = sdk.builder().key(SECONDARY).buildClient()) {
      sdk.through(writer, ships).createItem(json("{'id':'c','port':'pisa'}"));
      for (CosmosClient client : List.of(permitted, reader)) {
        CosmosContainer limited = sdk.through(client, ships);
        assertThat(Sdk.query(limited, "SELECT VALUE COUNT(1) FROM c", Integer.class))
            .containsExactly(3);
        refused(client == reader ? 401 : 403, () -> limited.deleteItem("a", GENOA, null));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void usersAndTokensOutliveARestart(Mode mode) {
    Sdk sdk = server.sdk(mode);
    CosmosContainer ships = ships(sdk);
    String token =
        newUser(sdk)
            .createPermission(permission(ships, PermissionMode.READ), null)
            .block()
            .getProperties()
            .getToken();
    server.restart();
    try (CosmosClient client = sdk.builder().resourceToken(token).buildClient()) {
      assertThat(sdk.through(client, ships).readItem("a", GENOA, ObjectNode.class).getStatusCode())
          .isEqualTo(200);
    }
  }

  @SdkTest
  void aContainerMayHaveNoKey(Sdk sdk) {
    String name = Sdk.uniqueName("plain");
    sdk.server()
        .request("POST", "/dbs/" + sdk.database().getId() + "/colls")
        .json("{'id':'%s'}", name)
        .ok();
    CosmosContainer plain = sdk.database().getContainer(name);
    plain.createItem(json("{'id':'a'}"));
    sdk.server().request("POST", sdk.path(plain) + "/docs").json("{'id':'b'}").ok();
    assertThat(plain.readItem("b", PartitionKey.NONE, ObjectNode.class).getStatusCode())
        .isEqualTo(200);
    assertThat(Sdk.query(plain, "SELECT VALUE c.id FROM c", String.class))
        .containsExactly("a", "b");
  }
}
