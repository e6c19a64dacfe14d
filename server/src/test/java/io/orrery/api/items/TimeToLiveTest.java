package io.orrery.api.items;

import static io.orrery.api.items.ItemRequests.ALL_VERSIONS;
import static io.orrery.api.items.ItemRequests.LATEST;
import static io.orrery.api.items.ItemRequests.on;
import static io.orrery.api.items.ItemRequests.statuses;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.PartitionClient;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeToLiveTest {
  private static final ManualClock CLOCK = new ManualClock();
  private static final TestServer SERVER = new TestServer(ServerSettings.throwaway(), CLOCK);

  private static final String GENOA = "['genoa']";

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static ItemRequests container(String definition) {
    return new ItemRequests(SERVER.newContainer("/port", definition, new Headers()));
  }

  private static long storedAfter(int seconds, ItemRequests port) {
    CLOCK.advance(Duration.ofSeconds(seconds));
    SERVER.engine().housekeeper().sweep();
    return SERVER.live(port.container()).layout().size().items();
  }

  @Test
  void anExpiredItemVanishesFromEveryReadBeforeItIsPurged() {
    ItemRequests port = container("{'defaultTtl':-1}");
    port.create(GENOA, "{'id':'a','port':'genoa','ttl':1}");
    port.create(GENOA, "{'id':'b','port':'genoa'}");

    // Holding the housekeeper's monitor keeps it from purging.
    synchronized (SERVER.engine().housekeeper()) {
      CLOCK.advance(Duration.ofSeconds(1));
      assertThat(port.read(GENOA, "a").status()).isEqualTo(404);
      assertThat(port.ids()).containsExactly("b");
      assertThat(port.drain(LATEST, new Headers(), "").ids()).containsExactly("b");
      assertThat(statuses(port.batch(GENOA, on("Read", "a")))).containsExactly(404);
      assertThat(port.patch(GENOA, "a", "[{'op':'remove','path':'/ttl'}]").status()).isEqualTo(404);
      assertThat(port.delete(GENOA, "a").status()).isEqualTo(404);
      assertThat(port.create(GENOA, "{'id':'a','port':'genoa'}").status()).isEqualTo(201);
    }
    assertThat(storedAfter(100, port)).isEqualTo(2);
  }

  @Test
  void itemsArePurgedByTheirOwnTimeOrTheContainersCountedFromTheLastWrite() {
    ItemRequests port = container("{'defaultTtl':10}");
    port.create(GENOA, "{'id':'short','port':'genoa','ttl':5}");
    port.create(GENOA, "{'id':'default','port':'genoa'}");
    port.create(GENOA, "{'id':'renewed','port':'genoa'}");
    port.create(GENOA, "{'id':'long','port':'genoa','ttl':200}");
    port.create(GENOA, "{'id':'never','port':'genoa','ttl':-1}");

    assertThat(storedAfter(4, port)).isEqualTo(5);
    assertThat(storedAfter(1, port)).isEqualTo(4);
    port.upsert(GENOA, "{'id':'renewed','port':'genoa'}");
    new PartitionClient(port.container()).split(0);
    String token = port.now();
    assertThat(storedAfter(5, port)).isEqualTo(3);
    assertThat(storedAfter(5, port)).isEqualTo(2);
    assertThat(storedAfter(185, port)).isEqualTo(1);

    assertThat(port.drain(ALL_VERSIONS, new Headers(), token).rows())
        .map(row -> row.object("metadata").orElseThrow())
        .allMatch(metadata -> metadata.get("timeToLiveExpired").isTrue())
        .map(metadata -> metadata.requiredString("id"))
        .containsExactly("default", "renewed", "long");
  }

  @Test
  void switchingExpiryOnAppliesToItemsThatAreThere() {
    ItemRequests port = container("{}");
    port.create(GENOA, "{'id':'own','port':'genoa','ttl':1}");
    port.create(GENOA, "{'id':'plain','port':'genoa'}");
    assertThat(storedAfter(100, port)).isEqualTo(2);

    setDefault(port, 1000);
    assertThat(storedAfter(0, port)).isEqualTo(1);
    setDefault(port, 50);
    assertThat(storedAfter(0, port)).isZero();
  }

  @Test
  void aLongerDefaultDoesNotBringAnExpiredItemBack() {
    ItemRequests port = container("{'defaultTtl':10}");
    port.create(GENOA, "{'id':'a','port':'genoa'}");
    CLOCK.advance(Duration.ofSeconds(10));
    setDefault(port, 1000);
    assertThat(port.read(GENOA, "a").status()).isEqualTo(404);
  }

  private static void setDefault(ItemRequests port, int seconds) {
    JsonObject next = port.container().definition().toBuilder().put("defaultTtl", seconds).build();
    SERVER
        .client()
        .call(Verb.PUT, port.container().name().path(), new Headers(), Json.toBytes(next));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-2", "1.5", "null", "'5'", "2147483648"})
  void anInvalidTimeIsRefused(String ttl) {
    String item = "{'id':'a','port':'genoa','ttl':%s}".formatted(ttl);
    assertThat(container("{'defaultTtl':-1}").create(GENOA, item).status()).isEqualTo(400);
  }
}
