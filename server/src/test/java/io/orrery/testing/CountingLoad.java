package io.orrery.testing;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.Failure;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Clients that raise shared counters with If-Match, and create items, through several servers. The
 * history checks if no read is older than an increment acknowledged before it began, no two
 * increments reach one value, and nothing acknowledged is missing at the end.
 */
public final class CountingLoad {
  public static final KeyDefinition KEY = KeyDefinition.of(List.of(PropertyPath.ID));

  private static final int COUNTERS = 12;

  private final List<ContainerClient> servers;
  private final List<Thread> clients = new ArrayList<>();
  private final AtomicLongArray acknowledged = new AtomicLongArray(COUNTERS);
  private final Set<String> reached = ConcurrentHashMap.newKeySet();
  private final Set<String> created = ConcurrentHashMap.newKeySet();
  private final List<String> faults = new CopyOnWriteArrayList<>();
  private final AtomicLong errors = new AtomicLong();
  private volatile boolean stopping;

  /** Starts clients on one container, keyed by {@link #KEY}, as each server shows it. */
  public CountingLoad(List<ContainerClient> servers, int clientsEach) {
    this.servers = servers;
    for (int counter = 0; counter < COUNTERS; counter++) {
      String id = "counter" + counter;
      servers
          .get(0)
          .createItem(keyOf(id), json("{'id':'%s','n':0}", id), new Headers())
          .join()
          .orThrow();
    }
    for (int number = 0; number < clientsEach * servers.size(); number++) {
      int own = number;
      clients.add(new Thread(() -> run(own)));
    }
    clients.forEach(Thread::start);
  }

  private void run(int number) {
    ContainerClient server = servers.get(number % servers.size());

    for (int step = 0; !stopping; step++) {
      try {
        increment(server, (number * 5 + step) % COUNTERS);
        String id = "item-%d-%d".formatted(number, step);
        server.createItem(keyOf(id), json("{'id':'%s'}", id), new Headers()).join().orThrow();
        created.add(id);
      } catch (ClientException | CompletionException unanswered) {
        errors.incrementAndGet();
        pause();
      }
    }
  }

  private void increment(ContainerClient server, int counter) {
    String id = "counter" + counter;
    long floor = acknowledged.get(counter);
    JsonObject item = server.readItem(keyOf(id), id, new Headers()).join().orThrow().json();
    long value = item.integer("n").orElseThrow();
    if (value < floor) {
      faults.add("%s read as %d after %d was acknowledged".formatted(id, value, floor));
    }
    Headers unchanged = new Headers().set(Header.IF_MATCH, item.requiredString("_etag"));
    Reply reply =
        server
            .replaceItem(keyOf(id), item.toBuilder().put("n", value + 1).build(), unchanged)
            .join();
    if (reply.status() != Failure.PRECONDITION_FAILED.status()) {
      reply.orThrow();
      acknowledged.accumulateAndGet(counter, value + 1, Math::max);
      if (!reached.add(id + "=" + (value + 1))) {
        faults.add("two increments took %s to %d".formatted(id, value + 1));
      }
    }
  }

  /** Waits until every counter, and so every partition, has taken a write begun after this call. */
  public Duration awaitProgress() {
    long start = System.nanoTime();
    long[] before = IntStream.range(0, COUNTERS).mapToLong(acknowledged::get).toArray();
    for (int counter = 0; counter < COUNTERS; counter++) {
      // The first may have been under way already.
      while (acknowledged.get(counter) < before[counter] + 2) {
        assertThat(Duration.ofNanos(System.nanoTime() - start).toMinutes())
            .as("minutes stuck")
            .isLessThan(2);
        pause();
      }
    }
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** How many requests failed. */
  public long errors() {
    return errors.get();
  }

  /** Stops the clients, checks the history against what a server holds, and counts the writes. */
  public int stopAndCheck(ContainerClient server) throws InterruptedException {
    stopping = true;
    for (Thread client : clients) {
      client.join();
    }
    assertThat(faults).isEmpty();
    Map<String, JsonValue> stored = new HashMap<>();
    for (JsonValue item : server.items(new Headers().set(Header.MAX_ITEM_COUNT, -1)).documents()) {
      assertThat(stored.put(((JsonObject) item).requiredString("id"), item.get("n"))).isNull();
    }
    assertThat(stored.keySet()).containsAll(created);
    for (int counter = 0; counter < COUNTERS; counter++) {
      assertThat(((JsonNumber) stored.get("counter" + counter)).longValue())
          .isGreaterThanOrEqualTo(acknowledged.get(counter));
    }
    long counted =
        new PartitionClient(server)
            .report().partitions().stream().mapToLong(each -> each.range().items()).sum();
    assertThat(counted).as("items by the partitions' counters").isEqualTo(stored.size());
    return created.size() + reached.size();
  }

  private static PartitionKey keyOf(String id) {
    return PartitionKey.of(new JsonString(id));
  }

  private static void pause() {
    LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
  }
}
