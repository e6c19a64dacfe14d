package io.orrery.trust;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.server.ServerSettings;
import io.orrery.testing.TestServer;
import io.orrery.trust.History.Answer;
import io.orrery.trust.History.Call;
import io.orrery.trust.History.Cell;
import io.orrery.trust.History.Kind;
import io.orrery.trust.History.Step;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients race on the same two items while their partition splits and merges. */
class LinearizabilityTest {
  private static final int CLIENTS = 6;
  private static final int CALLS_EACH = 50;

  /** Each split lengthens a container's ancestry, so a long run moves on to fresh ones. */
  private static final int HISTORIES_PER_CONTAINER = 10;

  private final SplittableRandom random = new SplittableRandom(Effort.SEED);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private int reshapes;

  @AfterEach
  void stop() {
    threads.shutdownNow();
  }

  @Test
  void everyHistoryHasASequentialExplanation(@TempDir Path data) throws Exception {
    int histories = Effort.of("histories", 3, 2000);
    EngineSettings indexed = EngineSettings.DEFAULT.withIndex(new IndexSettings(1, true));
    Map<Integer, Integer> statuses = new TreeMap<>();
    try (var server =
        new TestServer(
            ServerSettings.throwaway().withData(data).withEngine(indexed), Clock.systemUTC())) {
      ContainerClient container = server.newContainer("/key");
      for (int key = 1; key <= histories; key++) {
        History history = race(container, key);
        assertThat(history.isLinearizable()).as("%s", history.calls()).isTrue();
        history
            .calls()
            .forEach(call -> statuses.merge(call.answers().get(0).status(), 1, Integer::sum));
        if (key % HISTORIES_PER_CONTAINER == 0) {
          container.delete();
          container = server.newContainer("/key");
        }
      }
    }
    assertThat(statuses).containsOnlyKeys(200, 201, 204, 404, 409, 412);
    System.out.printf(
        "Seed %d: %,d histories across %,d splits and merges; requests by status %s%n",
        Effort.SEED, histories, reshapes, statuses);
  }

  private History race(ContainerClient container, int key) throws Exception {
    var history = new History();
    List<Future<?>> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      var client = new RecordingClient(container, key, history, random.split());
      clients.add(threads.submit(() -> IntStream.range(0, CALLS_EACH).forEach(n -> client.call())));
    }
    SplittableRandom dice = random.split();
    while (!clients.stream().allMatch(Future::isDone)) {
      Data.reshape(container, dice);
      reshapes++;
      Thread.sleep(5);
    }
    for (Future<?> client : clients) {
      client.get();
    }
    return history;
  }

  @Test
  void theCheckerFindsAStaleReadButAllowsAnOverlappingOne() {
    assertThat(patchThenReadOfTheOldVersionAt(3).isLinearizable()).isTrue();
    assertThat(patchThenReadOfTheOldVersionAt(5).isLinearizable()).isFalse();
  }

  private static History patchThenReadOfTheOldVersionAt(long time) {
    var history = new History();
    history.add(call(Kind.CREATE, 1, new Answer(201, new Cell(1, 0)), 0, 1));
    history.add(call(Kind.PATCH, 2, new Answer(200, new Cell(2, 1)), 2, 4));
    history.add(call(Kind.READ, 0, new Answer(200, new Cell(1, 0)), time, 6));
    return history;
  }

  private static Call call(Kind kind, long tag, Answer answer, long began, long ended) {
    return new Call(List.of(new Step(kind, "a", tag, null)), List.of(answer), began, ended);
  }
}
