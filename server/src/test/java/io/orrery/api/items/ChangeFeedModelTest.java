package io.orrery.api.items;

import static io.orrery.api.items.ItemRequests.ALL_VERSIONS;
import static io.orrery.api.items.ItemRequests.LATEST;
import static io.orrery.api.items.ItemRequests.etag;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.KeyRange;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random writes, expiry, splits, merges and restarts, against a map and a list of changes. Two
 * readers follow the feed, a page at a time, and must end up agreeing with both.
 */
class ChangeFeedModelTest {
  private static final int TTL = 20;
  private static final String DEFINITION =
      "{'defaultTtl':-1,'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/berth']}]}}";

  private record Live(int version, int berth, long expires) {}

  private final ManualClock clock = new ManualClock();
  private final Map<String, Live> model = new HashMap<>();
  private final Map<String, List<String>> history = new HashMap<>();
  private final Map<String, List<String>> followed = new HashMap<>();
  private final Map<String, Long> latest = new HashMap<>();
  private String allToken = "0";
  private String latestToken = "";

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2})
  void followersMissNothing(long seed, @TempDir Path data) {
    var random = new Random(seed);
    try (var server = new TestServer(ServerSettings.throwaway().withData(data), clock)) {
      var name = server.newContainer("/port", DEFINITION, new Headers()).name();
      for (int step = 0; step < 400; step++) {
        if (step == 250) {
          server.restart();
        }
        act(random, step, new ItemRequests(server.client().container(name)));
      }
      server.engine().housekeeper().sweep();
      var port = new ItemRequests(server.client().container(name));
      port.drain(ALL_VERSIONS, new Headers(), allToken).rows().forEach(this::follow);
      port.drain(LATEST, new Headers(), latestToken).rows().forEach(this::keepLatest);

      assertThat(followed).isEqualTo(history);
      assertThat(port.ids()).containsExactlyInAnyOrderElementsOf(model.keySet());
      model.forEach((id, live) -> assertThat(latest).containsEntry(id, (long) live.version()));
    }
  }

  private void act(Random random, int step, ItemRequests port) {
    int dice = random.nextInt(100);
    String id = random.nextInt(10) + "-" + random.nextInt(4);
    if (dice < 55) {
      upsert(port, id, step, random.nextInt(8), random.nextBoolean());
    } else if (dice < 70) {
      boolean exists = model.remove(id) != null;
      assertThat(port.delete(keyOf(id), id).status()).isEqualTo(exists ? 204 : 404);
      if (exists) {
        note(history, id, "gone");
      }
    } else if (dice < 74) {
      passTime();
    } else if (dice < 78) {
      List<KeyRange> ranges = port.container().ranges();
      String range = ranges.get(random.nextInt(ranges.size())).id();
      new PartitionClient(port.container()).split(Integer.parseInt(range));
    } else if (dice < 80) {
      int half = (port.container().ranges().size() + 1) / 2;
      new PartitionClient(port.container()).merge(half, false);
    } else {
      readPages(port, new Headers().set(Header.MAX_ITEM_COUNT, 1 + random.nextInt(5)));
    }
  }

  private static String keyOf(String id) {
    return "[" + id.charAt(0) + "]";
  }

  private void upsert(ItemRequests port, String id, int version, int berth, boolean expires) {
    boolean taken =
        model.entrySet().stream()
            .filter(other -> !other.getKey().equals(id) && keyOf(other.getKey()).equals(keyOf(id)))
            .anyMatch(other -> other.getValue().berth() == berth);
    String item =
        "{'id':'%s','port':%s,'v':%d,'berth':%d,'ttl':%d}"
            .formatted(id, id.charAt(0), version, berth, expires ? TTL : -1);
    assertThat(port.upsert(keyOf(id), item).status())
        .isEqualTo(taken ? 409 : model.containsKey(id) ? 200 : 201);
    if (!taken) {
      long until = expires ? clock.instant().getEpochSecond() + TTL : Long.MAX_VALUE;
      model.put(id, new Live(version, berth, until));
      note(history, id, Integer.toString(version));
    }
  }

  private void passTime() {
    clock.advance(Duration.ofSeconds(TTL / 2));
    Map.copyOf(model)
        .forEach(
            (id, live) -> {
              if (live.expires() <= clock.instant().getEpochSecond()) {
                model.remove(id);
                note(history, id, "gone");
              }
            });
  }

  private void readPages(ItemRequests port, Headers size) {
    Reply all = port.changes(ALL_VERSIONS, size, allToken).orThrow();
    rowsOf(all).forEach(this::follow);
    allToken = etag(all);
    Reply newest = port.changes(LATEST, size, latestToken).orThrow();
    rowsOf(newest).forEach(this::keepLatest);
    latestToken = etag(newest);
  }

  private static List<JsonObject> rowsOf(Reply page) {
    return page.status() == 304 ? List.of() : page.json().objects("Documents");
  }

  private void follow(JsonObject row) {
    JsonObject current = row.object("current").orElse(null);
    if (current == null) {
      note(followed, row.object("metadata").orElseThrow().requiredString("id"), "gone");
    } else {
      note(followed, current.requiredString("id"), current.get("v").toString());
    }
  }

  private void keepLatest(JsonObject row) {
    long version = row.integer("v").orElseThrow();
    assertThat(version).isGreaterThan(latest.getOrDefault(row.requiredString("id"), -1L));
    latest.put(row.requiredString("id"), version);
  }

  private static void note(Map<String, List<String>> changes, String id, String change) {
    changes.computeIfAbsent(id, unused -> new ArrayList<>()).add(change);
  }
}
