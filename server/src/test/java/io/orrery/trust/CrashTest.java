package io.orrery.trust;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real server at random moments, again and again on one data directory. */
class CrashTest {
  /** With an hour's retention, each start trims the history of the one before the last. */
  private static final Duration BETWEEN_STARTS = Duration.ofMinutes(40);

  private static final int ROUNDS_PER_BALLAST = 10;

  private final SplittableRandom random = new SplittableRandom(Effort.SEED);
  private final Shop shop = new Shop(random.split());
  private final Ballast ballast = new Ballast();
  private final Map<String, Integer> killsDuring = new TreeMap<>();

  @Test
  void nothingAcknowledgedIsLostAndEverythingAgreesWithTheItems(@TempDir Path folder)
      throws Exception {
    Path data = folder.resolve("data");
    int kills = Effort.of("kills", 2, 200);
    for (int round = 0; round <= kills; round++) {
      Duration ahead = BETWEEN_STARTS.multipliedBy(round);
      if (round > 0 && random.nextInt(8) == 0) {
        killWhileStarting(data, ahead);
      }
      try (var server = new ServerProcess(data, ahead)) {
        if (round == 0) {
          shop.open(server.client());
        } else {
          shop.check(server.client());
          ballast.checkAndDrop(server.client());
        }
        if (round < kills && round % ROUNDS_PER_BALLAST == ROUNDS_PER_BALLAST / 2) {
          CompletableFuture<Void> flushing = ballast.start(server.client());
          killUnderLoad(server);
          flushing.join();
        } else if (round < kills) {
          killUnderLoad(server);
        }
      } finally {
        assertThat(Files.readString(ServerProcess.logOf(data))).doesNotContain("ERROR", "rebuilt");
      }
      assertThat(Data.audit(data).problems()).as("after kill %d", round + 1).isEmpty();
    }
    System.out.printf(
        "Seed %d: %,d acknowledged write requests; kills during %s%n",
        Effort.SEED, shop.requests(), killsDuring);
  }

  private void killWhileStarting(Path data, Duration ahead) throws Exception {
    try (var server = new ServerProcess(data, ahead)) {
      Thread.sleep(200 + random.nextInt(1000));
      server.kill();
    }
    killsDuring.merge("recovery", 1, Integer::sum);
  }

  private void killUnderLoad(ServerProcess server) throws Exception {
    long enough = shop.requests() + random.nextInt(400);
    int millis = random.nextInt(100);
    shop.loadUntil(
        server.client(),
        () -> {
          Data.await(() -> shop.requests() >= enough || shop.hasStopped());
          Thread.sleep(millis);
          server.kill();
          return null;
        });
    killsDuring.merge(shop.upheaval(), 1, Integer::sum);
  }
}
