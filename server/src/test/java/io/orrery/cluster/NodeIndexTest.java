package io.orrery.cluster;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.model.JsonNumber;
import io.orrery.model.protocol.Headers;
import io.orrery.server.ClusterSettings;
import io.orrery.server.ServerSettings;
import io.orrery.store.Cursor;
import io.orrery.store.RocksStore;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import io.orrery.store.StoreException;
import io.orrery.testing.ForwardingStore;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node's own search index, when the store that it follows fails or is replaced. */
class NodeIndexTest {
  private static final String SUM = "SELECT VALUE SUM(c.n) FROM c";

  @TempDir private Path data;

  private TestServer node(Store store) {
    var cluster = new ClusterSettings(() -> store, null, Duration.ofMillis(150));
    EngineSettings engine = EngineSettings.DEFAULT.withIndex(new IndexSettings(1, false));
    ServerSettings settings = ServerSettings.throwaway().withData(data);
    return new TestServer(settings.withEngine(engine).withCluster(cluster), new ManualClock());
  }

  private static void write(TestServer node, ContainerClient container, int from, int to, int n) {
    for (int i = from; i < to; i++) {
      node.upsert(container, json("{'id':'i%d','n':%d}", i, n)).orThrow();
    }
  }

  private static void catchUp(TestServer node, ContainerClient container) {
    node.engine().indexes().catchUp(node.live(container));
  }

  private static void checkSum(TestServer node, ContainerClient container, int expected) {
    assertThat(node.engine().indexes().lag(node.live(container))).isPresent();
    assertThat(container.query(SUM, new Headers()).documents())
        .containsExactly(JsonNumber.of(expected));
  }

  @Test
  void itOutlivesAStoreThatFailsInTheMiddleOfATurn() {
    var store = new BrieflyFailingStore(RocksStore.inMemory());
    try (TestServer node = node(store)) {
      ContainerClient container = node.newContainer("/id");
      write(node, container, 0, 5, 1);
      catchUp(node, container);
      write(node, container, 5, 40, 1);

      store.readsBeforeFailure.set(20);
      catchUp(node, container);
      assertThat(store.readsBeforeFailure).hasValueLessThan(0);
      checkSum(node, container, 40);

      catchUp(node, container);
      checkSum(node, container, 40);
    }
  }

  @Test
  void itIsNotUsedForAClusterFilledFromAnEarlierCopy() {
    try (Store original = RocksStore.inMemory();
        Store restored = RocksStore.inMemory()) {
      ContainerName name;
      try (TestServer node = node(new StalledStore(original))) {
        ContainerClient container = node.newContainer("/id");
        name = container.name();
        ClusterStores.fill(restored, original);
        write(node, container, 0, 5, 100);
        catchUp(node, container);
      }
      try (TestServer node = node(new StalledStore(restored))) {
        ContainerClient container = node.client().container(name);
        write(node, container, 0, 10, 1);
        catchUp(node, container);
        checkSum(node, container, 10);
      }
    }
  }

  /** Fails one step of a snapshot's scan, once it has been told which. */
  private static final class BrieflyFailingStore extends ForwardingStore {
    private final AtomicInteger readsBeforeFailure = new AtomicInteger(-1);

    BrieflyFailingStore(Store real) {
      super(real);
    }

    private Cursor failing(Cursor real) {
      return new Cursor() {
        @Override
        public boolean next() {
          if (Thread.currentThread().getName().contains("index")
              && readsBeforeFailure.getAndDecrement() == 0) {
            throw new StoreException("the test's store is out of reach");
          }
          return real.next();
        }

        @Override
        public byte[] key() {
          return real.key();
        }

        @Override
        public byte[] value() {
          return real.value();
        }

        @Override
        public void close() {
          real.close();
        }
      };
    }

    @Override
    public Snapshot snapshot() {
      Snapshot real = super.snapshot();
      return new Snapshot() {
        @Override
        public byte[] get(byte[] key) {
          return real.get(key);
        }

        @Override
        public Cursor scan(byte[] from, byte[] to) {
          return failing(real.scan(from, to));
        }

        @Override
        public void close() {
          real.close();
        }
      };
    }
  }
}
