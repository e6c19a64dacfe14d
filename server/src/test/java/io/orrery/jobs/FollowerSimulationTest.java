package io.orrery.jobs;

import static io.orrery.jobs.Following.indexed;
import static io.orrery.jobs.Following.items;
import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.KeyRange;
import io.orrery.client.PartitionClient;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobReport;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Headers;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A copy and an index follow random writes through splits, merges, pauses, restarts and the loss of
 * history to retention. Ids and unique values pass from item to item, but no two live items ever
 * share one, so the copy must never stop.
 */
@Timeout(120)
class FollowerSimulationTest {
  private static final int IDS = 25;

  private final ManualClock clock = new ManualClock();
  private final Map<String, JsonObject> model = new HashMap<>();
  private TestServer server;
  private Following follow;
  private SplittableRandom random;

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void bothEndEqualToTheirSource(long seed, @TempDir Path data) throws InterruptedException {
    random = new SplittableRandom(seed);
    try (var started = new TestServer(ServerSettings.throwaway().withData(data), clock)) {
      server = started;
      follow = new Following(server);
      String unique = "{'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/u']}]}}";
      ContainerClient first = server.newContainer("/a", unique, new Headers());
      List<ContainerName> all =
          List.of(
              first.name(), follow.beside(first, "-c").name(), follow.beside(first, "-i").name());
      List<String> jobs =
          List.of(
              follow.copy(first, follow.container(all.get(1)), "/b", true),
              follow.index(first, follow.container(all.get(2)), "/b,/u", "SELECT * FROM c"));
      for (int step = 0; step < 500; step++) {
        write(follow.container(first.name()));
        disturb(follow.container(all.get(random.nextInt(3))), jobs.get(random.nextInt(2)));
      }

      follow.jobs().act(jobs.get(1), JobAction.RESUME);
      JobReport copy = follow.complete(jobs.get(0));
      JobReport index = follow.caughtUp(jobs.get(1));
      assertThat(copy.error()).isNull();
      assertThat(items(follow.container(all.get(1))))
          .containsExactlyInAnyOrderElementsOf(model.values());
      assertThat(indexed(follow.container(all.get(2))))
          .containsExactlyInAnyOrderElementsOf(model.values());
      long lacking = model.values().stream().filter(item -> !item.get("b").isDefined()).count();
      for (JobReport job : List.of(copy, index)) {
        assertThat(job.progress().copied()).isEqualTo(model.size());
        assertThat(job.progress().lackingKey().getOrDefault("/b", 0L)).isEqualTo(lacking);
      }
    }
  }

  private void write(ContainerClient source) {
    String id = "id" + random.nextInt(IDS);
    JsonObject former = model.remove(id);
    if (former != null && random.nextInt(3) == 0) {
      follow.delete(source, former);
      return;
    }
    JsonObject.Builder item = json("{'id':'%s'}", id).toBuilder().put("u", freeValue());
    item.put("a", former != null ? former.get("a") : JsonNumber.of(random.nextInt(8)));
    if (random.nextInt(4) > 0) {
      item.put("b", random.nextInt(2));
    }
    model.put(id, item.build());
    server.upsert(source, model.get(id)).orThrow();
  }

  private JsonValue freeValue() {
    JsonValue value = JsonNumber.of(random.nextInt(IDS + 1));
    return model.values().stream().anyMatch(item -> item.get("u").equals(value))
        ? freeValue()
        : value;
  }

  private void disturb(ContainerClient container, String job) {
    int dice = random.nextInt(200);
    if (dice < 8) {
      List<KeyRange> ranges = container.ranges();
      new PartitionClient(container)
          .split(Integer.parseInt(ranges.get(random.nextInt(ranges.size())).id()));
    } else if (dice < 11) {
      new PartitionClient(container).merge(null, false);
    } else if (dice < 27) {
      assertThat(follow.jobs().read(job).error()).isNull();
      follow.jobs().act(job, dice % 2 == 0 ? JobAction.PAUSE : JobAction.RESUME);
    } else if (dice < 31) {
      clock.advance(Duration.ofHours(2));
      server.engine().housekeeper().sweep();
    } else if (dice == 31) {
      server.restart();
    }
  }
}
