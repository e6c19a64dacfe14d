package io.orrery.ignite.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.api.call.Response;
import io.orrery.cli.cluster.NodeProcess;
import io.orrery.client.ClientSettings;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import io.orrery.store.Batch;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import io.orrery.testing.CountingLoad;
import io.orrery.testing.StoreContract;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The store's contract on real Ignite nodes, then a cluster on them under load and faults. */
class IgniteClusterTest extends StoreContract {
  @RegisterExtension static final LocalIgnite IGNITE = new LocalIgnite();

  /**
   * Rounds of all the faults. The short form has none, and only pauses and kills an Orrery node.
   */
  private static final int ROUNDS = Integer.getInteger("cluster.rounds", 0);

  /** Longer than Ignite remembers an aborted transaction. */
  private static final Duration LONG_PAUSE = Duration.ofSeconds(65);

  private static final ContainerName COUNTERS = new ContainerName("db", "counters");

  @Override
  protected Store open() {
    return new IgniteStore(IGNITE.addresses());
  }

  @BeforeEach
  void empty() {
    try (Store store = open()) {
      store.write(new Batch().deleteSpan(new byte[0], HexFormat.of().parseHex("ffffffff")));
    }
  }

  @Test
  void aSnapshotHasWhatAnotherClientWasToldIsStored() {
    byte[] key = {5};
    try (Store writer = open();
        Store reader = open()) {
      for (byte value = 0; value < 30; value++) {
        writer.write(new Batch().put(key, new byte[] {value}));
        try (Snapshot snapshot = reader.snapshot()) {
          assertThat(snapshot.get(key)).containsExactly(value);
        }
      }
    }
  }

  @Test
  void aWriteThatOutlastsItsTransactionIsNotTakenForStored() {
    byte[] key = {6};
    var attempts = new AtomicInteger();
    try (var store = new IgniteStore(IGNITE.addresses())) {
      store.commit(
          List.of(key),
          (rows, transaction) -> {
            rows.put(transaction, List.of(new Rows.Row(key, key)));
            outlastTheFirstOf(attempts);
          });
      assertThat(store.get(key)).isEqualTo(key);
    }
  }

  @Test
  void aTransactionThatTimesOutBeforeItsWritesLeavesNoLocks() {
    byte[] key = {7};
    var attempts = new AtomicInteger();
    try (var store = new IgniteStore(IGNITE.addresses())) {
      store.commit(
          List.of(key),
          (rows, transaction) -> {
            rows.get(transaction, key);
            outlastTheFirstOf(attempts);
            rows.put(transaction, List.of(new Rows.Row(key, key)));
          });
      assertThat(store.get(key)).isEqualTo(key);
    }
  }

  private static void outlastTheFirstOf(AtomicInteger attempts) {
    if (attempts.incrementAndGet() == 1) {
      LockSupport.parkNanos(Duration.ofSeconds(7).toNanos());
    }
  }

  @Test
  void noFaultLosesAnAcknowledgedWrite(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws Exception {
    try (var first = new Node(folder.resolve("first"));
        var second = new Node(folder.resolve("second"))) {
      first.client.createDatabase(COUNTERS.database(), new Headers());
      second.counters().create(CountingLoad.KEY, new Headers().set(Header.INITIAL_PARTITIONS, 4));
      var load = new CountingLoad(List.of(first.counters(), second.counters()), 2);
      load.awaitProgress();

      for (int round = 1; round <= ROUNDS; round++) {
        pause(first, round == 2 ? LONG_PAUSE : Duration.ZERO, load);

        second.setCut(true);
        report("cutting a node off", load);
        second.setCut(false);
        second.awaitStore();

        IGNITE.kill(round % 3);
        report("killing an Ignite node", load);
        IGNITE.restart(round % 3);
      }
      if (ROUNDS > 0) {
        dropForwardedWrites(first, second, load);
      } else {
        pause(first, Duration.ZERO, load);
      }
      first.process.kill();
      report("killing an Orrery node", load);
      System.out.printf("%d acknowledged writes checked%n", load.stopAndCheck(second.counters()));
    }
  }

  private static void pause(Node node, Duration afterTakeover, CountingLoad load)
      throws IOException, InterruptedException {
    node.signal("STOP");
    report("pausing a node", load);
    Thread.sleep(afterTakeover.toMillis());
    node.signal("CONT");
    load.awaitProgress();
  }

  /** The node stays in the cluster, so only the sender can notice. */
  private static void dropForwardedWrites(Node sender, Node receiver, CountingLoad load) {
    load.awaitProgress();
    receiver.inbound.startDropping();
    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, 12)
            .mapToObj(number -> new JsonString("dropped-" + number))
            .map(
                id ->
                    sender
                        .counters()
                        .createItem(PartitionKey.of(id), JsonObject.of("id", id), new Headers()))
            .toList();
    assertThat(replies.stream().map(reply -> reply.join().status()).distinct())
        .containsExactlyInAnyOrder(Response.CREATED, Failure.UNAVAILABLE.status());
    receiver.inbound.setCut(true);
    receiver.inbound.setCut(false);
    load.awaitProgress();
  }

  private static void report(String fault, CountingLoad load) {
    System.out.printf(
        "Every partition took writes %.1f s after %s%n",
        load.awaitProgress().toMillis() / 1000.0, fault);
  }

  /** An Orrery node that Ignite and the other node are reached from, and reach, through proxies. */
  private static final class Node implements AutoCloseable {
    private final Path folder;
    private final int port = LocalIgnite.freePorts(1);
    private final Proxy inbound = new Proxy(port);
    private final List<Proxy> outbound = new ArrayList<>();
    private final OrreryClient client;
    private NodeProcess process;

    Node(Path folder) throws IOException, InterruptedException {
      this.folder = folder;
      for (String address : IGNITE.addresses()) {
        outbound.add(new Proxy(URI.create("//" + address).getPort()));
      }
      start();
      client =
          new OrreryClient(
              ClientSettings.of(URI.create("http://127.0.0.1:" + port), AccountKey.wellKnown()));
    }

    void start() throws IOException, InterruptedException {
      List<String> options =
          List.of("--port", Integer.toString(port), "--advertise", inbound.address());
      process =
          NodeProcess.orrery(folder, outbound.stream().map(Proxy::address).toList(), options)
              .ready();
    }

    ContainerClient counters() {
      return client.container(COUNTERS);
    }

    void signal(String name) throws IOException, InterruptedException {
      assertThat(
              new ProcessBuilder("sh", "-c", "kill -%s %d".formatted(name, process.pid()))
                  .start()
                  .waitFor())
          .isZero();
    }

    void setCut(boolean cut) {
      inbound.setCut(cut);
      outbound.forEach(proxy -> proxy.setCut(cut));
    }

    /** Returns once it can read the store again. */
    void awaitStore() {
      assertThat(counters().key()).isPresent();
    }

    @Override
    public void close() throws IOException {
      client.close();
      process.kill();
      inbound.close();
      for (Proxy proxy : outbound) {
        proxy.close();
      }
    }
  }
}
