package io.orrery.engine.metering;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.orrery.api.items.ItemRequests;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.catalog.CatalogListener;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.catalog.Scale;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ThrottlingTest {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final ManualClock CLOCK = new ManualClock();

  /** Of three equal ranges, the first two keys share the last. */
  private static final String HOT = "Dynamo";

  private static final String NEIGHBOUR = "Cirrus";
  private static final List<String> ELSEWHERE = List.of("Apex", "Ember");

  @AutoClose
  private static final TestServer SERVER = new TestServer(ServerSettings.throwaway(), CLOCK);

  private static Headers manual(int ru) {
    return new Headers().set(Header.OFFER_THROUGHPUT, ru);
  }

  private static PartitionKey key(String tenant) {
    return PartitionKey.of(new JsonString(tenant));
  }

  private static Reply write(ContainerClient container, String tenant) {
    JsonObject item = json("{'id':'%s','t':'%s'}", UUID.randomUUID(), tenant);
    return container.createItem(key(tenant), item, new Headers()).join();
  }

  private static Reply read(ContainerClient container, String tenant, Headers options) {
    return container.readItem(key(tenant), "absent", options).join();
  }

  /** Reads at 1 RU each until a 429, and returns how many were served. */
  private static int exhaust(ContainerClient container, String tenant) {
    int served = 0;
    while (served < 200 && read(container, tenant, new Headers()).status() != 429) {
      served++;
    }
    return served;
  }

  private static ContainerClient scaled(TestServer server, Headers options, int loadScale) {
    return server.newContainer("/t", "{}", options.set(Header.LOAD_SCALE, loadScale));
  }

  @Test
  void anOverloadedPartitionServesItsBudgetAndOthersAreUntouched() {
    ContainerClient container = scaled(SERVER, manual(30_000), 100);
    double served = 0;
    int seconds = 10;
    for (int tick = 0; tick < seconds * 10; tick++) {
      for (int i = 0; i < 4; i++) {
        Reply reply = write(container, HOT);
        served += reply.status() == 429 ? 0 : reply.orThrow().charge() * 100;
      }
      ELSEWHERE.forEach(tenant -> assertThat(write(container, tenant).status()).isEqualTo(201));
      CLOCK.advance(SECOND.dividedBy(10));
    }
    assertThat(served / seconds).isCloseTo(10_000, withinPercentage(5));
  }

  @Test
  void aRefusalChangesNothingAndSaysWhenToRetry() {
    ContainerClient container = scaled(SERVER, manual(30_000), 5000);
    write(container, HOT).orThrow();
    CLOCK.advance(Duration.ofMillis(300));

    Reply refusal = write(container, NEIGHBOUR);
    assertThat(List.of(refusal.status(), refusal.substatus())).containsExactly(429, 3200);
    assertThat(refusal.retryAfter()).isEqualTo(Duration.ofMillis(1700));
    assertThat(SERVER.live(container).layout().size().items()).isEqualTo(1);
    CLOCK.advance(Duration.ofMillis(1699));
    assertThat(write(container, NEIGHBOUR).status()).isEqualTo(429);
    CLOCK.advance(Duration.ofMillis(1));
    assertThat(write(container, NEIGHBOUR).status()).isEqualTo(201);
  }

  @Test
  void deletingAKeyTakesATenthOfEachSecondUntilItIsPaidFor() {
    ContainerClient container = scaled(SERVER, manual(400), 10);
    Headers free = new Headers().set(Header.SKIP_BUDGET, "true");
    for (int i = 0; i < 150; i++) {
      container.createItem(key(HOT), json("{'id':'%d','t':'%s'}", i, HOT), free).join();
    }
    new ItemRequests(container).deleteAll("['" + HOT + "']").orThrow();

    // The first 100 deletes take 15 seconds of the budget, and the other 50 a tenth of 74.
    CLOCK.advance(Duration.ofSeconds(20));
    assertThat(exhaust(container, HOT)).isEqualTo(36);
    CLOCK.advance(Duration.ofSeconds(80));
    assertThat(exhaust(container, HOT)).isEqualTo(40);
  }

  @Test
  void storageRaisesAnAutoscaleMaximum() throws InterruptedException {
    Headers options =
        new Headers()
            .set(Header.OFFER_AUTOSCALE, "{\"maxThroughput\":1000}")
            .set(Header.STORAGE_SCALE, 10_000_000);
    ContainerClient container = SERVER.newContainer("/t", "{}", options);
    Container live = SERVER.live(container);
    var raised = new CountDownLatch(1);
    SERVER
        .engine()
        .catalog()
        .addListener(
            new CatalogListener() {
              @Override
              public void containerChanged(Container changed) {
                if (changed == live && live.effectiveOffer().throughput().ru() > 1000) {
                  raised.countDown();
                }
              }
            });

    for (int i = 0; live.scaledBytes() <= 100 * Limits.GIGABYTE; i++) {
      assertThat(live.effectiveOffer().throughput().ru()).isEqualTo(1000);
      write(container, "tenant-" + i).orThrow();
    }

    assertThat(raised.await(1, TimeUnit.MINUTES)).isTrue();
    assertThat(live.effectiveOffer().throughput().ru()).isEqualTo(2000);
  }

  @Test
  void everyKindOfOperationIsThrottled() {
    ContainerClient container = scaled(SERVER, manual(400), 400);
    exhaust(container, HOT);
    ResourcePath items = container.name().path().child("docs");
    String item = "{'id':'a','t':'" + HOT + "'}";
    String batch = "[{'operationType':'Create','resourceBody':" + item + "}]";
    Headers none = new Headers();
    Headers atomic = new Headers().set(Header.IS_BATCH, "true").set(Header.BATCH_ATOMIC, "true");
    Map<String, Reply> replies =
        Map.of(
            "create", send(Verb.POST, items, none, item),
            "upsert", send(Verb.POST, items, new Headers().set(Header.IS_UPSERT, "true"), item),
            "replace", send(Verb.PUT, items.child("a"), none, item),
            "delete", send(Verb.DELETE, items.child("a"), none, ""),
            "patch",
                send(
                    Verb.PATCH,
                    items.child("a"),
                    none,
                    "{'operations':[{'op':'set','path':'/n','value':1}]}"),
            "batch", send(Verb.POST, items, atomic, batch),
            "query",
                send(
                    Verb.POST,
                    items,
                    new Headers().set(Header.IS_QUERY, "true"),
                    "{'query':'SELECT * FROM c'}"),
            "read feed", send(Verb.GET, items, none, ""),
            "change feed",
                send(
                    Verb.GET,
                    items,
                    new Headers().set(Header.INCREMENTAL, "Incremental Feed"),
                    ""));
    assertThat(replies)
        .allSatisfy(
            (name, reply) -> {
              assertThat(reply.status()).as(name).isEqualTo(429);
              assertThat(reply.retryAfter()).as(name).isEqualTo(SECOND);
            });
  }

  private static Reply send(Verb verb, ResourcePath path, Headers options, String body) {
    Headers headers = ContainerClient.scopedTo(key(HOT)).setAll(options);
    byte[] bytes = body.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    return SERVER.client().send(verb, path, headers, bytes).join();
  }

  @Test
  void autoscaleIsThrottledAtItsMaximum() {
    Headers autoscale = new Headers().set(Header.OFFER_AUTOSCALE, "{\"maxThroughput\":4000}");
    assertThat(exhaust(scaled(SERVER, autoscale, 100), HOT)).isEqualTo(40);
  }

  @Test
  void containersThatShareADatabaseSpendOneBudgetForEachPartOfTheHashSpace() {
    SERVER.client().createDatabase("shared", manual(30_000));
    List<ContainerClient> pair =
        Stream.of("a", "b")
            .map(name -> SERVER.client().container(new ContainerName("shared", name)))
            .toList();
    var byTenant = KeyDefinition.of(List.of(PropertyPath.parse("/t")));
    pair.forEach(each -> each.create(byTenant, new Headers().set(Header.LOAD_SCALE, 1000)));

    assertThat(exhaust(pair.get(0), HOT)).isEqualTo(10);
    assertThat(exhaust(pair.get(1), NEIGHBOUR)).isZero();
    assertThat(exhaust(pair.get(1), ELSEWHERE.get(0))).isEqualTo(10);
  }

  @Test
  void lowPriorityIsRefusedWhileHighPriorityIsServed() {
    ContainerClient container = scaled(SERVER, manual(400), 40);
    exhaust(container, HOT);
    CLOCK.advance(SECOND);
    Headers low = new Headers().set(Header.PRIORITY_LEVEL, "Low");
    assertThat(read(container, HOT, low).status()).isEqualTo(429);
    assertThat(exhaust(container, HOT)).isEqualTo(10);
  }

  @Test
  void aContainerIsNotThrottledUntilItIsGivenAThroughput() {
    ContainerClient container = scaled(SERVER, new Headers(), 100);
    assertThat(exhaust(container, HOT)).isEqualTo(200);
    new PartitionClient(container).setThroughput(400);
    assertThat(exhaust(container, HOT)).isEqualTo(4);
    assertThat(read(container, HOT, new Headers().set(Header.SKIP_BUDGET, "true")).status())
        .isEqualTo(404);
  }

  @Test
  void theServersSettingsChooseWhatIsThrottledAndHowItIsLaidOut() {
    try (TestServer always = serverWith(ThrottleMode.ALWAYS);
        TestServer never = serverWith(ThrottleMode.NEVER)) {
      ContainerClient unprovisioned = scaled(always, new Headers(), 100);
      assertThat(exhaust(unprovisioned, HOT)).isEqualTo(4);
      CLOCK.advance(Duration.ofMinutes(1));
      assertThat(exhaust(unprovisioned, HOT)).as("in a burst").isEqualTo(30);

      ContainerClient provisioned = scaled(never, manual(18_000), 1000);
      assertThat(exhaust(provisioned, HOT)).isEqualTo(200);
      assertThat(provisioned.ranges()).hasSize(3);
    }
  }

  private static TestServer serverWith(ThrottleMode throttle) {
    var provisioning = new Provisioning(6000, true, Scale.NONE);
    var settings = new EngineSettings(throttle, provisioning, EngineSettings.DEFAULT.index());
    return new TestServer(ServerSettings.throwaway().withEngine(settings), CLOCK);
  }
}
