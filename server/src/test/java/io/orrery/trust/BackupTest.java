package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ContainerClient;
import io.orrery.engine.backup.Backups;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Headers;
import io.orrery.server.ServerSettings;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class BackupTest {
  private final TestServer server = new TestServer();
  private final SplittableRandom random = new SplittableRandom(Effort.SEED);

  @TempDir Path folder;

  @AfterEach
  void stop() {
    server.close();
  }

  private Path backup(String name) {
    Path file = folder.resolve(name);
    Data.run(0, "backup", file, "--endpoint", server.endpoint());
    return file;
  }

  @Test
  void aBackupTakenUnderWritesHoldsOneMoment() throws Exception {
    ContainerClient first = Data.create(server.client(), "first", "/id", "{}");
    ContainerClient bulk = Data.create(server.client(), "bulk", "/id", "{}");
    ContainerClient second = Data.create(server.client(), "second", "/id", "{}");
    // This puts several pages between the two containers that are being written to.
    for (int i = 0; i < 8; i++) {
      server
          .create(bulk, json("{'id':'%d','note':'%s'}", i, Data.noise(random, 1 << 20)))
          .orThrow();
    }
    var pairs = new AtomicInteger();
    var stop = new AtomicBoolean();
    CompletableFuture<Void> writing =
        CompletableFuture.runAsync(
            () -> {
              while (!stop.get()) {
                server.create(first, json("{'id':'%d'}", pairs.get())).orThrow();
                server.create(second, json("{'id':'%d'}", pairs.get())).orThrow();
                pairs.incrementAndGet();
              }
            });
    Data.await(() -> pairs.get() > 0);
    int before = pairs.get();
    Path file = backup("backup.gz");
    stop.set(true);
    writing.join();

    Path data = folder.resolve("restored");
    assertThat(Data.run(0, "restore", file, "--data", data)).contains("3 containers", "is sound");
    try (var restored =
        new TestServer(ServerSettings.throwaway().withData(data), Clock.systemUTC())) {
      int firsts = Data.items(Data.container(restored.client(), "first")).size();
      int seconds = Data.items(Data.container(restored.client(), "second")).size();
      assertThat(seconds).isGreaterThanOrEqualTo(before).isBetween(firsts - 1, firsts);
      // Etags, rids and timestamps are kept too.
      List<JsonValue> kept =
          Data.container(restored.client(), "bulk").items(new Headers()).documents();
      assertThat(kept.equals(bulk.items(new Headers()).documents())).isTrue();
    }
  }

  @Test
  void aDamagedBackupRestoresNothing() throws IOException {
    server.create(
        server.newContainer("/id"), json("{'id':'1','note':'%s'}", Data.noise(random, 5000)));
    Path file = backup("good");
    byte[] good = Files.readAllBytes(file);
    byte[] flipped = good.clone();
    flipped[good.length / 2] ^= 1;
    Path data = folder.resolve("data");

    for (byte[] bad :
        List.of(flipped, Arrays.copyOf(good, good.length - 1), "{}".getBytes(UTF_8), new byte[0])) {
      Path damaged = Files.write(folder.resolve("bad"), bad);
      assertThat(Data.run(1, "restore", damaged, "--data", data)).contains("Nothing was restored");
    }
    assertThat(Data.run(0, "restore", file, "--data", data)).contains("1 item");
  }

  @Test
  void neitherCommandOverwritesAnything() {
    Path file = backup("backup");
    Path data = folder.resolve("data");
    Data.run(0, "restore", file, data);
    Data.run(0, "verify", data);

    assertThat(Data.run(1, "backup", file, "--endpoint", server.endpoint())).contains("exists");
    assertThat(Data.run(1, "restore", file, "--data", data)).contains("already holds data");
  }

  @Test
  void pagesCannotBeSkippedAndOpenBackupsAreLimited() {
    Backups backups = server.engine().backups();
    String id = backups.begin().id();
    assertThatThrownBy(() -> backups.page(id, "1")).hasMessageContaining("next page is 0");
    assertThatThrownBy(() -> Stream.generate(backups::begin).limit(4).toList())
        .hasMessageContaining("Retry later");
    backups.end(id);
    assertThatThrownBy(() -> backups.page(id, "0")).hasMessageContaining("has ended");
  }
}
