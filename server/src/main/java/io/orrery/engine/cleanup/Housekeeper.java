package io.orrery.engine.cleanup;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.items.ItemWriter;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Metering;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.model.Failure;
import io.orrery.store.GroupCommitter;
import io.orrery.store.StoreReader;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** Purges expired items and trims history, once a second, a step for each container in turn. */
public final class Housekeeper implements AutoCloseable {
  private final Catalog catalog;
  private final Clock clock;
  private final Function<Container, Chores> newChores;
  private final Map<Container, Chores> chores = new HashMap<>();
  private final AtomicBoolean mustStartAgain = new AtomicBoolean();
  private final CountDownLatch closing = new CountDownLatch(1);

  private record Chores(Expiry expiry, Retention retention) {
    boolean step(long nowSeconds) {
      boolean purged = expiry.step(nowSeconds);
      return retention.step(nowSeconds) || purged;
    }
  }

  public Housekeeper(
      Catalog catalog,
      StoreReader store,
      GroupCommitter committer,
      ItemWriter writer,
      Metering metering,
      Clock clock) {
    this.catalog = catalog;
    this.clock = clock;
    this.newChores =
        container ->
            new Chores(
                new Expiry(container, store, writer, metering.newMeter(Meter.Terms.EXEMPT)),
                new Retention(container, store, committer));
    ThreadPool.daemons("housekeeper").newThread(this::run).start();
  }

  private void run() {
    try {
      while (!closing.await(1, TimeUnit.SECONDS)) {
        sweep();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Does all the work that is due. */
  public synchronized void sweep() {
    chores.keySet().removeIf(Container::isDeleted);
    boolean worked = true;
    while (worked && closing.getCount() > 0) {
      worked = false;
      if (mustStartAgain.getAndSet(false)) {
        chores.clear();
      }
      for (Container container : catalog.containers()) {
        worked |= step(container);
      }
    }
  }

  private boolean step(Container container) {
    try {
      return chores.computeIfAbsent(container, newChores).step(clock.millis() / 1000);
    } catch (RuntimeException | OutOfMemoryError e) {
      if (!container.isDeleted() && !Failure.OWNER_CHANGED.caused(e)) {
        LoggerFactory.getLogger(Housekeeper.class)
            .error("Cannot tidy {}: {}", container, e.toString());
      }
      return false;
    }
  }

  /** Forgets what has been looked at, for when this server is given more partitions to serve. */
  public void startAgain() {
    mustStartAgain.set(true);
  }

  /** Returns once no step is using the store. */
  @Override
  public void close() {
    closing.countDown();
    synchronized (this) {
      chores.clear();
    }
  }
}
