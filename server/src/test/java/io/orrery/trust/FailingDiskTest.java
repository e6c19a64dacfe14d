package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real server on a real disk that fills up, or whose syncs the kernel is made to fail. */
@Timeout(120)
class FailingDiskTest {
  private static final PartitionKey KEY = PartitionKey.of(JsonNumber.of(1));

  private final SplittableRandom random = new SplittableRandom(Effort.SEED);
  private final List<JsonObject> acknowledged = new ArrayList<>();

  @TempDir Path folder;

  @Test
  void aFullDiskRefusesWritesServesReadsAndRecoversByItself() throws Exception {
    Path data = Files.createDirectory(folder.resolve("data"));
    // The small disk is mounted in a namespace of the server's own, and goes when it does.
    String[] onSmallDisk = {
      "unshare",
      "-rm",
      "sh",
      "-c",
      "mount -t tmpfs -o size=300m tmpfs \"$0\" && exec \"$@\"",
      data.toString()
    };
    assumeTrue(succeeds(onSmallDisk, "true"), "This needs Linux, and leave to unshare mounts");
    try (var server = new ServerProcess(data, Duration.ZERO, onSmallDisk)) {
      ContainerClient container = Data.create(server.client(), "c", "/key", "{}");
      Path disk = Path.of("/proc/" + server.pid() + "/root" + data);
      for (int round = 0; round < Effort.of("fills", 1, 5); round++) {
        create(container, 100).orThrow();
        fill(disk.resolve("filler"));
        Reply refusal = createUntilRefused(container);

        assertThat(refusal.status()).isEqualTo(503);
        assertThat(refusal.errorMessage()).contains("disk is full");
        assertThatThrownBy(
                () ->
                    new PartitionClient(container)
                        .split(Integer.parseInt(container.ranges().get(0).id())))
            .hasMessageContaining("disk is full");
        assertAllAcknowledged(container);
        Data.run(
            0,
            "backup",
            folder.resolve("backup" + round),
            "--endpoint",
            server.client().settings().endpoint());

        try (FileChannel filler =
            FileChannel.open(disk.resolve("filler"), StandardOpenOption.WRITE)) {
          filler.truncate(Math.max(0, filler.size() - (128 << 20)));
        }
        Data.await(() -> create(container, 100).isSuccess());
        assertAllAcknowledged(container);
      }
      // What a crash would leave: the idle server's files as they are.
      FileUtils.copyDirectory(
          disk.resolve("store").toFile(), folder.resolve("after/store").toFile());
      assertThat(Data.audit(folder.resolve("after")).problems()).isEmpty();
      assertThat(Data.audit(folder.resolve("after")).items()).isEqualTo(acknowledged.size());
    }
  }

  private static void fill(Path file) throws IOException {
    byte[] block = new byte[1 << 20];
    try (OutputStream out = Files.newOutputStream(file)) {
      assertThatThrownBy(
              () -> {
                while (true) {
                  out.write(block);
                }
              })
          .isInstanceOf(IOException.class);
    }
  }

  /** RocksDB reserves its log ahead, so a full disk takes a while to be felt. */
  private Reply createUntilRefused(ContainerClient container) {
    Reply reply;
    do {
      reply = create(container, 2_000_000);
    } while (reply.isSuccess());
    return reply;
  }

  @Test
  void aWriteWhoseSyncFailsIsNeitherAcknowledgedNorServed() throws Exception {
    Path data = folder.resolve("data");
    assumeTrue(succeeds(new String[] {"strace"}, "-V"), "This needs strace");
    try (var server = new ServerProcess(data, Duration.ZERO)) {
      ContainerClient container = Data.create(server.client(), "c", "/key", "{}");
      create(container, 100).orThrow();
      Process saboteur =
          new ProcessBuilder(
                  "strace",
                  "-f",
                  "-o",
                  "/dev/null",
                  "-p",
                  Long.toString(server.pid()),
                  "-e",
                  "trace=fsync,fdatasync",
                  "-e",
                  "inject=fsync,fdatasync:error=EIO")
              .start();
      try {
        String greeting = saboteur.errorReader().readLine();
        assumeTrue(greeting.contains("attached"), "This needs leave to trace: " + greeting);
        Reply refusal = create(container, 100);
        assertThat(refusal.status()).isEqualTo(503);
        assertThat(refusal.errorMessage()).contains("until the server is restarted");
        assertAllAcknowledged(container);
      } finally {
        saboteur.destroy();
        saboteur.waitFor();
      }
    }
    try (var server = new ServerProcess(data, Duration.ZERO)) {
      ContainerClient container = Data.container(server.client(), "c");
      create(container, 100).orThrow();
      assertThat(Data.items(container)).containsAll(acknowledged);
    }
    assertThat(Data.audit(data).problems()).isEmpty();
  }

  private Reply create(ContainerClient container, int bytes) {
    String id = Long.toHexString(random.nextLong());
    JsonObject item = json("{'id':'%s','key':1}", id);
    JsonObject padded = item.toBuilder().put("note", "x".repeat(bytes)).build();
    Headers brief = new Headers().set(Header.PREFER, "return=minimal");
    Reply reply = container.createItem(KEY, padded, brief).join();
    if (reply.isSuccess()) {
      acknowledged.add(padded);
    }
    return reply;
  }

  private void assertAllAcknowledged(ContainerClient container) {
    assertThat(container.query("SELECT VALUE c.id FROM c", new Headers()).documents())
        .isEqualTo(acknowledged.stream().map(item -> item.get("id")).toList());
    JsonObject last = acknowledged.get(acknowledged.size() - 1);
    Reply read = container.readItem(KEY, last.requiredString("id"), new Headers()).join();
    assertThat(SystemProperties.strip(read.orThrow().json()).equals(last)).isTrue();
  }

  private static boolean succeeds(String[] command, String argument) throws InterruptedException {
    var builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
    builder.command().add(argument);
    try {
      return builder.start().waitFor() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
