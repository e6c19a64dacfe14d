package io.orrery.engine.items;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.ItemChange;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.format.Size;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.model.HeapShares;
import io.orrery.model.RequestException;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.RequestUnits;
import io.orrery.store.Draft;
import io.orrery.store.GroupCommitter;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Lock;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one write path: admit, run a transaction, give it a log sequence number, and commit.
 *
 * <p>A transaction holds its logical partition's turn from its first read until it joins the commit
 * queue, but not through the sync: the next one reads its pending batch. Its physical partition's
 * sequencer is held only for joining the queue, so that the log is synced in order.
 */
public final class ItemWriter {
  private final GroupCommitter committer;
  private final Clock clock;
  private final KeyTurns turns;
  private final WritePace pace;
  private final List<CommitListener> listeners = new CopyOnWriteArrayList<>();

  /**
   * Makes a writer.
   *
   * @param waiters runs transactions whose key is busy, so that the caller's thread never waits
   */
  public ItemWriter(GroupCommitter committer, Clock clock, Executor waiters, WritePace pace) {
    this.pace = pace;
    this.committer = committer;
    this.clock = clock;
    this.turns = new KeyTurns(waiters);
  }

  public void addListener(CommitListener listener) {
    listeners.add(listener);
  }

  /**
   * Runs a transaction, on this thread unless its key is busy. If the body throws, nothing is
   * stored. Either way the result completes only once all that it rests on is durable.
   */
  public <T> CompletableFuture<T> transact(
      Container container, LogicalKey key, Meter meter, Function<Transaction, T> body) {
    try {
      return start(container, key, meter, body, turns::run);
    } catch (RequestException refused) {
      return CompletableFuture.failedFuture(refused);
    }
  }

  /**
   * As {@link #transact}, for a thread that may wait: the body has run, on this thread, by the time
   * that this returns. A transaction that is not admitted throws its 429 here.
   */
  public <T> CompletableFuture<T> transactHere(
      Container container, LogicalKey key, Meter meter, Function<Transaction, T> body) {
    return start(container, key, meter, body, turns::runHere);
  }

  private <T> CompletableFuture<T> start(
      Container container,
      LogicalKey key,
      Meter meter,
      Function<Transaction, T> body,
      BiConsumer<KeyTurns.Key, Runnable> inTurn) {
    // A small request, such as a patch, can write a large item. Orrery's own work paces itself.
    if (!meter.terms().exempt() && committer.waitingBytes() > HeapShares.UNSYNCED_BYTES) {
      throw HeapShares.busy();
    }
    var transaction = new Transaction(container, key, meter, committer.draft(), clock);
    meter.admit(transaction.target());
    container.ownership().fence(transaction.draft(), container, transaction.target().partition());
    var ran = new CompletableFuture<CompletableFuture<T>>();
    inTurn.accept(
        new KeyTurns.Key(container.serial(), key.hash()),
        () -> ran.complete(run(transaction, meter, body)));
    return ran.thenCompose(Function.identity());
  }

  private <T> CompletableFuture<T> run(
      Transaction transaction, Meter meter, Function<Transaction, T> body) {
    try {
      T result = body.apply(transaction);
      meter.wrote(transaction.isRolledBack() ? List.of() : transaction.changes());
      return transaction.isRolledBack()
          ? transaction.draft().abandon().thenApply(synced -> result)
          : commit(transaction, meter, result);
    } catch (RequestException refusal) {
      transaction.charge(RequestUnits.FAILED_WRITE);
      return transaction
          .draft()
          .abandon()
          .thenCompose(synced -> CompletableFuture.failedFuture(refusal));
    } catch (RuntimeException | VirtualMachineError e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** Commits through whichever partition owns the key once any split or merge is over. */
  private <T> CompletableFuture<T> commit(Transaction transaction, Meter meter, T result) {
    Container container = transaction.container();
    while (true) {
      container.checkNotDeleted();
      Target owner = Target.of(container, transaction.key());
      if (owner.partition() != transaction.target().partition()) {
        container.ownership().checkFenceCoversSuccessors();
      }
      Lock sequencer = owner.partition().sequencer();
      sequencer.lock();
      try {
        if (!owner.partition().isRetired()) {
          meter.servedBy(owner);
          return submit(transaction, owner.partition(), result);
        }
      } finally {
        sequencer.unlock();
      }
    }
  }

  private <T> CompletableFuture<T> submit(Transaction transaction, Partition partition, T result) {
    if (transaction.changes().isEmpty()) {
      return transaction.draft().submit().thenApply(synced -> result);
    }
    RangeCounters counters = append(transaction, partition);
    return transaction
        .draft()
        .submit()
        .thenCompose(
            synced -> {
              CompletableFuture<Void> room =
                  announce(transaction.container(), partition, counters, transaction.changes());
              return room == null
                  ? CompletableFuture.completedFuture(result)
                  : room.thenApply(made -> result);
            });
  }

  /**
   * Tells every follower of a synced write, whether made here or by another server on the store.
   *
   * @return what the writer must wait for, or null
   */
  public @Nullable CompletableFuture<Void> announce(
      Container container, Partition partition, RangeCounters counters, List<ItemChange> changes) {
    partition.advanceTo(counters);
    listeners.forEach(listener -> listener.committed(container, partition));
    return pace.after(container, changes);
  }

  /**
   * Adds the changes to the partition's log. The counters are read through the draft and not kept
   * in memory, so that a failed sync leaves nothing to roll back.
   */
  private RangeCounters append(Transaction transaction, Partition partition) {
    Draft draft = transaction.draft();
    int serial = transaction.container().serial();
    byte[] countersKey = RangeCounters.storeKey(serial, partition.id());
    RangeCounters before = RangeCounters.decode(draft.get(countersKey));
    long lsn = before.lsn() + 1;
    long highestNumber = before.highestNumber();
    long seconds = clock.millis() / 1000;
    Size size = before.size();
    int ordinal = 0;
    for (ItemChange change : transaction.changes()) {
      var position = new LogPosition(partition.id(), lsn, ordinal++);
      size = size.plus(change.write(draft, serial, position, seconds).effect());
      highestNumber = Math.max(highestNumber, change.number());
    }
    transaction.writeSize();
    var after = new RangeCounters(lsn, highestNumber, size);
    draft.put(countersKey, after.encode());
    return after;
  }
}
