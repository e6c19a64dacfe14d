package io.orrery.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.credential.AccessToken;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.CosmosItemIdentity;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.PartitionKeyBuilder;
import com.azure.cosmos.models.PartitionKeyDefinition;
import com.azure.cosmos.models.PartitionKeyDefinitionVersion;
import com.azure.cosmos.models.PartitionKind;
import com.azure.cosmos.models.ThroughputProperties;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import reactor.core.publisher.Mono;

@WithOrrery(flags = "--accept-any-token", resetBeforeEach = true)
class WithOrreryTest {
  private static final PartitionKey ANN = new PartitionKeyBuilder().add("acme").add("ann").build();

  @Test
  void theServerIsNotOnTheClassPath(Orrery orrery) {
    assertThat(ClassLoader.getSystemResource("io/orrery/cli/Main.class")).isNull();
    assertThat(ClassLoader.getSystemResource("org/rocksdb/RocksDB.class")).isNull();
    assertThat(System.getProperty("orrery.endpoint")).isEqualTo(orrery.endpoint());
  }

  @Test
  void theConnectionStringIsInAzuresForm(Orrery orrery) {
    assertThat(orrery.connectionString().split(";"))
        .containsExactly("AccountEndpoint=" + orrery.endpoint(), "AccountKey=" + orrery.key());
  }

  @Test
  void aWrongFlagIsNamed() {
    assertThatThrownBy(() -> new Launch(List.of("--no-such-flag"), "a2V5").start())
        .rootCause()
        .hasMessageContaining("--no-such-flag");
  }

  @Nested
  class InDirectMode extends Cases {
    @Override
    CosmosClientBuilder builder() {
      return new CosmosClientBuilder();
    }
  }

  @Nested
  class InGatewayMode extends Cases {
    @Override
    CosmosClientBuilder builder() {
      return new CosmosClientBuilder().gatewayMode();
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Cases {
    private Orrery orrery;
    private CosmosClient client;
    private CosmosContainer notes;
    private String name;

    abstract CosmosClientBuilder builder();

    @BeforeAll
    void connect(Orrery server) {
      orrery = server;
      client = builder().endpoint(orrery.endpoint()).key(orrery.key()).buildClient();
    }

    @AfterAll
    void disconnect() {
      client.close();
    }

    /** Creating the database would conflict, had the reset not deleted it. */
    @BeforeEach
    void createContainer() {
      client.createDatabase("app");
      var key =
          new PartitionKeyDefinition()
              .setPaths(List.of("/tenant", "/user"))
              .setKind(PartitionKind.MULTI_HASH)
              .setVersion(PartitionKeyDefinitionVersion.V2);
      String id = "notes " + UUID.randomUUID();
      client
          .getDatabase("app")
          .createContainer(
              new CosmosContainerProperties(id, key).setDefaultTimeToLiveInSeconds(3600),
              ThroughputProperties.createManualThroughput(400));
      name = "app/" + id;
      notes = client.getDatabase("app").getContainer(id);
      notes.createItem(note("1", "ann"));
      notes.createItem(note("2", "bo"));
    }

    @Test
    void itemsExpireByTheMovedClock() {
      orrery.advanceClock(Duration.ofMinutes(59));
      assertThat(read(notes)).containsEntry("user", "ann");
      orrery.advanceClock(Duration.ofMinutes(2));
      assertThatThrownBy(() -> read(notes))
          .isInstanceOfSatisfying(
              CosmosException.class, e -> assertThat(e.getStatusCode()).isEqualTo(404));
    }

    @Test
    void theSdkRetriesThrottledRequests() {
      orrery.failNext(2, Failure.THROTTLED, name);
      Usage usage = orrery.measure(() -> notes.createItem(note("3", "ann")));
      assertThat(usage.requests()).isEqualTo(3);
      assertThat(orrery.pendingFailures()).isZero();
    }

    @Test
    void anUnavailableServerFailsAWrite() {
      orrery.failNext(100, Failure.UNAVAILABLE);
      assertThatThrownBy(() -> notes.createItem(note("3", "ann")))
          .isInstanceOfSatisfying(
              CosmosException.class, e -> assertThat(e.getStatusCode()).isEqualTo(503));
    }

    @Test
    void nothingIsThrottledByDefault() {
      Map<String, String> large = new HashMap<>(note("3", "ann"));
      large.put("text", "x".repeat(900_000));
      Usage usage =
          orrery.measure(() -> IntStream.range(0, 3).forEach(i -> notes.upsertItem(large)));
      assertThat(usage.requestCharge()).isGreaterThan(800);
      assertThat(usage.requests()).isEqualTo(3);
    }

    @Test
    void chargesAreHeldToALimit() {
      Usage usage = orrery.measure(() -> List.of(read(notes), read(notes)));
      assertThat(usage.assertChargeUnder(2.5).requestCharge()).isEqualTo(2);
      assertThatThrownBy(() -> usage.assertChargeUnder(2))
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("2.0 RU in 2 requests");
    }

    @Test
    void fanOutIsJudgedByTheKeyAndNotByThePartitionCount() {
      assertOnlyUnkeyedQueriesFanOut();
      orrery.split(name, orrery.partitions(name).get(0));
      assertThat(orrery.partitions(name)).hasSize(2);
      assertOnlyUnkeyedQueriesFanOut();
      orrery.merge(name, 1);
      assertThat(orrery.partitions(name)).hasSize(1);
    }

    private void assertOnlyUnkeyedQueriesFanOut() {
      PartitionKey tenant = new PartitionKeyBuilder().add("acme").build();
      orrery
          .measure(
              () -> {
                assertThat(count("SELECT * FROM c WHERE c.tenant = 'acme'", null)).isEqualTo(2);
                assertThat(count("SELECT * FROM c ORDER BY c.id", tenant)).isEqualTo(2);
                assertThat(count("SELECT * FROM c", tenant)).isEqualTo(2);
                assertThat(count("SELECT * FROM c", ANN)).isEqualTo(1);
                assertThat(notes.readAllItems(ANN, Map.class).stream()).hasSize(1);
                notes.readMany(
                    List.of(new CosmosItemIdentity(ANN, "1"), new CosmosItemIdentity(ANN, "9")),
                    Map.class);
              })
          .assertNoFanOut();

      Usage byUser = orrery.measure(() -> count("SELECT * FROM c WHERE c.user = 'bo'", null));
      assertThatThrownBy(byUser::assertNoFanOut)
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll(name, "/tenant,/user", "c.user = 'bo'");
    }

    @Test
    void anyEntraTokenIsAdmitted() {
      var token = new AccessToken("any.token", OffsetDateTime.now(ZoneOffset.UTC).plusHours(1));
      try (CosmosClient signedIn =
          builder()
              .endpoint(orrery.endpoint())
              .credential(request -> Mono.just(token))
              .buildClient()) {
        CosmosContainer same = signedIn.getDatabase("app").getContainer(notes.getId());
        assertThat(same.createItem(note("3", "ann")).getStatusCode()).isEqualTo(201);
        assertThat(read(same)).containsEntry("id", "1");
      }
    }

    private long count(String sql, PartitionKey key) {
      var options = new CosmosQueryRequestOptions().setPartitionKey(key);
      return notes.queryItems(sql, options, Map.class).stream().count();
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Object> read(CosmosContainer container) {
      return container.readItem("1", ANN, Map.class).getItem();
    }

    private static Map<String, String> note(String id, String user) {
      return Map.of("id", id, "tenant", "acme", "user", user);
    }
  }
}
