package io.orrery.cluster;

import static java.util.Objects.requireNonNull;

import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.items.CommitListener;
import io.orrery.engine.metering.Target;
import io.orrery.engine.metering.UsageListener;
import io.orrery.model.JsonRecords;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells the other nodes what this one has metered and written. Every node's budgets and statistics
 * so count all the work, and its indexes and jobs know when to read the log. News can be lost;
 * nothing that is stored or returned depends on it.
 */
final class News implements UsageListener, CommitListener {
  private static final int MAX_USES = 8_000;

  private final Engine engine;
  private final Membership membership;
  private final Peers peers;
  private final BlockingQueue<Use> uses = new ArrayBlockingQueue<>(MAX_USES);
  private final Map<Partition, Container> written = new ConcurrentHashMap<>();

  private CompletableFuture<Void> onItsWay = CompletableFuture.completedFuture(null);

  enum Kind {
    ADMITTED,
    CHARGED,
    THROTTLED
  }

  record Use(String container, int range, @Nullable String key, Kind kind, double ru) {}

  record Write(String container, int range, RangeCounters counters) {}

  record Message(List<Use> uses, List<Write> writes) {}

  News(Engine engine, Membership membership, Peers peers) {
    this.engine = engine;
    this.membership = membership;
    this.peers = peers;
  }

  @Override
  public void admitted(Target target, long nowMillis) {
    note(target, Kind.ADMITTED, 0);
  }

  @Override
  public void charged(Target target, double scaledRu, long nowMillis) {
    note(target, Kind.CHARGED, scaledRu);
  }

  @Override
  public void throttled(Target target, long nowMillis) {
    note(target, Kind.THROTTLED, 0);
  }

  private void note(Target target, Kind kind, double ru) {
    String key = target.key() == null ? null : target.key().value().toString();
    uses.offer(new Use(target.container().rid(), target.partition().id(), key, kind, ru));
  }

  @Override
  public void committed(Container container, Partition partition) {
    written.put(partition, container);
  }

  /** Sends what has gathered, without waiting. */
  synchronized void send() {
    var message = new Message(new ArrayList<>(), new ArrayList<>());
    uses.drainTo(message.uses());
    for (Partition partition : List.copyOf(written.keySet())) {
      Container container = requireNonNull(written.remove(partition));
      message.writes().add(new Write(container.rid(), partition.id(), partition.counters()));
    }
    if (!message.uses().isEmpty() || !message.writes().isEmpty()) {
      byte[] json = JsonRecords.toBytes(message);
      for (Member node : membership.others()) {
        onItsWay = CompletableFuture.allOf(onItsWay, peers.ask(node, Peers.NEWS, json));
      }
    }
  }

  /** As {@link #send}. The result completes once all news so far has arrived or been lost. */
  synchronized CompletableFuture<Void> flush() {
    send();
    return onItsWay;
  }

  void receive(Message message) {
    for (Use use : message.uses()) {
      find(use.container(), use.range()).ifPresent(where -> replay(use, where));
    }
    for (Write write : message.writes()) {
      find(write.container(), write.range())
          .ifPresent(where -> learn(where.container(), where.partition(), write.counters()));
    }
  }

  /** Tells this node's followers of the log about another node's writes, if they are news. */
  @SuppressWarnings("FutureReturnValueIgnored") // The writer is not here to be held back.
  void learn(Container container, Partition partition, RangeCounters counters) {
    if (counters.lsn() > partition.counters().lsn()) {
      engine.writer().announce(container, partition, counters, List.of());
    }
  }

  private Optional<Target> find(String rid, int range) {
    return engine
        .catalog()
        .containerByRid(rid)
        .flatMap(
            container ->
                container.layout().find(range).map(partition -> Target.of(container, partition)));
  }

  private void replay(Use use, Target where) {
    LogicalKey key =
        use.key() == null ? null : where.container().key().locate(PartitionKey.parse(use.key()));
    var target = new Target(where.container(), where.partition(), key);
    long now = engine.clock().millis();
    engine.metering().spend(target, use.ru());
    for (UsageListener listener : engine.metering().listeners()) {
      if (!listener.equals(this)) {
        switch (use.kind()) {
          case ADMITTED -> listener.admitted(target, now);
          case CHARGED -> listener.charged(target, use.ru(), now);
          case THROTTLED -> listener.throttled(target, now);
        }
      }
    }
  }
}
