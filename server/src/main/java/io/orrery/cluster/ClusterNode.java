package io.orrery.cluster;

import static java.util.Objects.requireNonNull;

import io.orrery.api.Api;
import io.orrery.api.call.Service;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Ownership;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.jobs.Jobs;
import io.orrery.model.Failure;
import io.orrery.store.Store;
import java.io.File;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One server's part in a cluster. Build the engine on its {@link #store} and {@link #ownership},
 * put {@link #serve} in front of the API, and {@link #join} once the port is open.
 */
public final class ClusterNode implements AutoCloseable {
  private static final Duration NEWS_INTERVAL = Duration.ofMillis(50);
  private static final int SECRET_BYTES = 32;

  private final FencedStore store;
  private final Membership membership;
  private final Leases leases;
  private final Discards discards;
  private final String identity;
  private final Duration beat;
  private final AtomicBoolean membersChanged = new AtomicBoolean();

  /** One for each chore, so that slow duties never hold up the heartbeat. */
  private final ScheduledExecutorService chores =
      new ScheduledThreadPoolExecutor(4, ThreadPool.daemons("cluster"));

  private @Nullable Parts parts;

  /** The hold on the leader's lease under which the jobs were started. */
  private volatile byte @Nullable [] term;

  private record Parts(Engine engine, Jobs jobs, News news, ClusterService service) {}

  /**
   * Prepares to join the servers on a store.
   *
   * @param beat how often it shows that it lives; five beats missed, and the others take over
   */
  public ClusterNode(Store shared, Duration beat) {
    ClusterStores.checkFormat(shared);
    this.store = new FencedStore(shared);
    this.membership = new Membership(shared);
    this.leases = new Leases(shared, store, membership);
    this.discards = new Discards(shared);
    this.identity = ClusterStores.identityOf(shared);
    this.beat = beat;
  }

  public Store store() {
    return store;
  }

  public Ownership ownership() {
    return leases;
  }

  /**
   * This cluster's place among a node's search indexes. Those of any other cluster are deleted:
   * after a restore they name the same containers, but followed another log.
   */
  public Path indexFolderIn(Path parent) {
    File[] others = parent.toFile().listFiles(folder -> !folder.getName().equals(identity));
    if (others != null) {
      Arrays.stream(others).forEach(FileUtils::deleteQuietly);
    }
    return parent.resolve(identity);
  }

  /** What transports should call in place of the local API. The jobs run while this node leads. */
  public Service serve(Engine engine, Jobs jobs, Api local) {
    var peers = new Peers(membership);
    var news = new News(engine, membership, peers);
    engine.metering().addListener(news);
    engine.writer().addListener(news);
    var service = new ClusterService(this, engine, local, membership, peers, news);
    parts = new Parts(engine, jobs, news, service);
    return service;
  }

  /** Makes the node known, at a host and port where it shows this certificate. */
  public void join(String address, String certificatePem) {
    byte[] secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    membership.describe(address, certificatePem, HexFormat.of().formatHex(secret));
    beat();
    doDuties();
    repeat(beat, this::beat);
    repeat(beat.dividedBy(2), this::doDuties);
    repeat(beat, this::removeDiscarded);
    repeat(NEWS_INTERVAL, parts().news()::send);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The chore deals with its own failures.
  private void repeat(Duration interval, Runnable chore) {
    var failing = new AtomicBoolean();
    Runnable guarded =
        () -> {
          try {
            chore.run();
            failing.set(false);
          } catch (RuntimeException e) {
            if (!Failure.OWNER_CHANGED.caused(e) && !failing.getAndSet(true)) {
              LoggerFactory.getLogger(ClusterNode.class)
                  .warn("The node will retry after: {}", e.toString());
            }
          }
        };
    chores.scheduleWithFixedDelay(
        guarded, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void beat() {
    if (membership.beat()) {
      LoggerFactory.getLogger(ClusterNode.class)
          .info("The cluster's nodes are {}", membership.live());
      membersChanged.set(true);
    }
  }

  private void doDuties() {
    Engine engine = parts().engine();
    refreshCatalog();
    boolean shouldLead =
        membership.leader().filter(node -> node.id() == membership.id()).isPresent();
    if (term != null && !(shouldLead && isLeading())) {
      term = null;
      leases.leadership().drop();
      parts().jobs().close();
    }
    if (shouldLead && term == null) {
      byte[] lease = leases.leadership().take(batch -> {}, () -> leases.reload(engine.catalog()));
      // An earlier attempt may have started some of them.
      parts().jobs().close();
      parts().jobs().start();
      term = lease;
    }
    if (membersChanged.getAndSet(false)) {
      // A node that has gone may have taken news with it, and its partitions' chores are now ours.
      engine.housekeeper().startAgain();
      engine.catalog().containers().forEach(this::refreshCounters);
    }
  }

  private void removeDiscarded() {
    boolean hasMore = true;
    while (hasMore && isLeading() && !chores.isShutdown()) {
      hasMore = discards.removeSome();
    }
  }

  boolean isLeading() {
    return leases.leadership().held().filter(lease -> Arrays.equals(lease, term)).isPresent();
  }

  void refreshCatalog() {
    leases.refresh(parts().engine().catalog());
  }

  void refreshCounters(Container container) {
    for (Partition partition : container.layout().partitions()) {
      parts().news().learn(container, partition, leases.storedCounters(container, partition));
    }
  }

  private Parts parts() {
    return requireNonNull(parts);
  }

  /** Leaves the cluster, so that the others need not wait to notice. */
  @Override
  public void close() {
    ThreadPool.finish(chores);
    try {
      membership.leave();
    } finally {
      parts().service().close();
    }
  }
}
