package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.jobs.CopyRequest;
import io.orrery.engine.Engine;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.audit.Audit;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerDefinition;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.catalog.NewContainer;
import io.orrery.engine.catalog.Ownership;
import io.orrery.engine.catalog.Scale;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.metering.Meter;
import io.orrery.jobs.Jobs;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.partition.KeyRange;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.RocksStore;
import io.orrery.store.StoreException;
import io.orrery.testing.ForwardingStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * One sync in five fails, under pipelined writes, splits, merges and a copy. Writers read each
 * other's unsynced batches, so each failure must take down exactly what rested on it.
 */
class FailingSyncTest {
  private static final int KEYS = 12;

  private final SplittableRandom random = new SplittableRandom(Effort.SEED);
  private final FlakyStore store = new FlakyStore(random.split());
  private final Engine engine =
      new Engine(store, null, EngineSettings.DEFAULT, Clock.systemUTC(), Ownership.SOLE);
  private final Jobs jobs = new Jobs(engine);
  private final AtomicLongArray acknowledged = new AtomicLongArray(KEYS);

  /** Loses a batch as a loss of power would: nobody ever reads it. */
  private static final class FlakyStore extends ForwardingStore {
    private final SplittableRandom dice;
    private volatile boolean flaky;
    private volatile int failures;

    FlakyStore(SplittableRandom dice) {
      super(RocksStore.inMemory());
      this.dice = dice;
    }

    @Override
    public void write(Batch batch) {
      LockSupport.parkNanos(dice.nextInt(300_000));
      if (flaky && dice.nextInt(5) == 0) {
        failures++;
        throw new StoreException("The test failed this sync");
      }
      super.write(batch);
    }
  }

  @AfterEach
  void stop() {
    jobs.close();
    engine.close();
    store.close();
  }

  @Test
  void exactlyTheAcknowledgedWritesAreStored() throws Exception {
    jobs.start();
    Database database = engine.catalog().createDatabase(json("{'id':'db'}"), null);
    JsonObject definition =
        json(
            "{'id':'source','partitionKey':{'paths':['/key']},'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/key','/count']}]}}");
    Container source =
        engine
            .catalog()
            .createContainer(
                database,
                new NewContainer(ContainerDefinition.parse(definition), null, null, Scale.NONE));
    jobs.copy(
        new CopyRequest("copy", "db/source", "db/copy", List.of("/count"), null, true, false));
    Container copy = database.container("copy").orElseThrow();

    for (int round = 0; round < Effort.of("rounds", 1, 40); round++) {
      store.flaky = true;
      for (int burst = 0; burst < 100; burst++) {
        CompletableFuture<?>[] writes =
            Stream.generate(() -> increment(source, random.nextInt(KEYS)))
                .limit(30)
                .toArray(CompletableFuture<?>[]::new);
        if (burst % 10 == 0) {
          reshape(random.nextBoolean() ? source : copy);
        }
        CompletableFuture.allOf(writes).join();
      }
      store.flaky = false;
      Data.await(() -> jobs.read("copy").caughtUp() && jobs.read("copy").error() == null);

      List<JsonObject> expected =
          IntStream.range(0, KEYS).mapToObj(key -> item(key, acknowledged.get(key))).toList();
      assertThat(items(source)).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(items(copy)).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(jobs.read("copy").progress().copied()).isEqualTo(KEYS);
      assertThat(Audit.of(store).problems()).isEmpty();
    }
    assertThat(store.failures).isPositive();
    System.out.printf("Seed %d: %,d failed syncs%n", Effort.SEED, store.failures);
  }

  private static JsonObject item(int key, long count) {
    return json("{'id':'%d','key':%d,'count':%d}", key, key, count);
  }

  private static long countIn(StoredItem item) {
    return item.parse().integer("count").orElseThrow();
  }

  private CompletableFuture<?> increment(Container source, int number) {
    LogicalKey key = source.key().locate(PartitionKey.of(JsonNumber.of(number)));
    String id = Integer.toString(number);
    Meter meter = engine.metering().newMeter(Meter.Terms.ORDINARY);
    return engine
        .writer()
        .transact(
            source,
            key,
            meter,
            transaction -> {
              long count = transaction.find(id).map(FailingSyncTest::countIn).orElse(0L);
              return transaction.upsert(item(number, count + 1), null).item();
            })
        .handle(
            (written, failure) -> {
              if (failure == null) {
                StoredItem durable =
                    StoredItem.wrap(store.get(ItemAddress.of(key, id).storeKey(source.serial())));
                assertThat(countIn(durable)).isGreaterThanOrEqualTo(countIn(written));
                return acknowledged.incrementAndGet(number);
              }
              return assertThat(failure).hasRootCauseInstanceOf(StoreException.class);
            });
  }

  private void reshape(Container container) {
    List<KeyRange> ranges = container.layout().ranges().ranges();
    try {
      if (ranges.size() > 3) {
        engine.merger().merge(container, 1);
      } else {
        engine.splitter().split(container, ranges.get(random.nextInt(ranges.size())).id(), null);
      }
    } catch (CompletionException e) {
      assertThat(e).hasCauseInstanceOf(StoreException.class);
    }
  }

  private List<JsonObject> items(Container container) {
    List<JsonObject> items = new ArrayList<>();
    try (Cursor all =
        store.scan(Table.ITEMS.start(container.serial()), Table.ITEMS.end(container.serial()))) {
      while (all.next()) {
        items.add(SystemProperties.strip(StoredItem.wrap(all.value()).parse()));
      }
    }
    return items;
  }
}
