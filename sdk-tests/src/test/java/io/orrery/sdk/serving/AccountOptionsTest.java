package io.orrery.sdk.serving;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.cosmos.ConsistencyLevel;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Mode;
import io.orrery.sdk.harness.Orrery;
import io.orrery.sdk.harness.Sdk;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;

/** Options of {@code serve} that change how an SDK behaves. */
class AccountOptionsTest {
  private static final PartitionKey KEY = new PartitionKey("a");
  private static final Orrery SERVER =
      Orrery.start("--in-memory", "--consistency", "strong", "--accept-any-token");

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @ParameterizedTest
  @EnumSource
  void aStrongAccountChargesTwiceUnlessARequestAsksForLess(Mode mode) {
    CosmosContainer container = SERVER.sdk(mode).newContainer("/id");
    container.createItem(json("{'id':'a'}"));
    var eventual = new CosmosItemRequestOptions().setConsistencyLevel(ConsistencyLevel.EVENTUAL);

    assertThat(container.readItem("a", KEY, ObjectNode.class).getRequestCharge()).isEqualTo(2);
    assertThat(container.readItem("a", KEY, eventual, ObjectNode.class).getRequestCharge()).isOne();
    assertThat(SERVER.sdk(mode).client().readAllDatabases()).isNotEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aClientThatSignsInWithEntraIdIsAdmitted(Mode mode) {
    Sdk sdk = SERVER.sdk(mode);
    CosmosContainer container = sdk.newContainer("/id");
    TokenCredential anyone =
        request -> Mono.just(new AccessToken("a.b.c", OffsetDateTime.now().plusHours(1)));

    try (CosmosClient client = sdk.builder().credential(anyone).buildClient()) {
      sdk.through(client, container).createItem(json("{'id':'a'}"));
      assertThat(query(sdk.through(client, container), "SELECT VALUE c.id FROM c", String.class))
          .containsExactly("a");
    }
  }
}
