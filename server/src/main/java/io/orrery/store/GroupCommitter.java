package io.orrery.store;

import com.google.common.util.concurrent.Uninterruptibles;
import io.orrery.model.RequestException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Lets many writers share each sync. One thread writes a group while the next fills up.
 *
 * <p>Writers read through both groups, so they need not wait for each other's syncs. The price is
 * that the filling group may rest on the one being written: if that write fails, both fail, and so
 * does any draft that read from either.
 *
 * <p>Results complete on the committing thread, so what follows them must be brief and never block.
 */
public final class GroupCommitter implements AutoCloseable {
  private final Store store;
  private final Thread thread;

  /** Guards the three fields below, and each group's batch while it fills. */
  private final Object lock = new Object();

  private Group filling = new Group(0);
  private @Nullable Group writing;
  private boolean closed;

  /**
   * The last group whose write failed without a clear refusal. A shared store may yet apply it, so
   * a draft that began before may have read values that are about to change.
   */
  private volatile @Nullable Group lastInDoubt;

  /** Only the committing thread uses it, to log a spell of failures once. */
  private boolean failing;

  /** The batches that share one sync. */
  static final class Group {
    private final long sequence;
    private final Batch batch = new Batch();
    private final CompletableFuture<Void> synced = new CompletableFuture<>();
    private volatile boolean failed;
    private long bytes;

    private Group(long sequence) {
      this.sequence = sequence;
    }

    CompletableFuture<Void> synced() {
      return synced;
    }

    boolean hasFailed() {
      return failed;
    }

    boolean isAfter(Group other) {
      return sequence > other.sequence;
    }
  }

  public GroupCommitter(Store store) {
    this.store = store;
    this.thread = new Thread(this::run, "orrery-commit");
    thread.setDaemon(true);
    thread.start();
  }

  public Draft draft() {
    return new Draft(this, lastInDoubt);
  }

  /** The size of the values that wait for the sync after the present one. */
  public long waitingBytes() {
    synchronized (lock) {
      return filling.bytes;
    }
  }

  /** Waits until every batch submitted so far has been synced or has failed. */
  public void drain() {
    Group last;
    synchronized (lock) {
      last = filling.batch.isEmpty() ? writing : filling;
    }
    if (last != null) {
      last.synced.exceptionally(reportedToItsWriters -> null).join();
    }
  }

  byte @Nullable [] read(Batch.Change wanted, Draft reader) {
    synchronized (lock) {
      Group group = filling;
      Batch.Change pending = group.batch.find(wanted);
      if (pending == null && writing != null) {
        group = writing;
        pending = group.batch.find(wanted);
      }
      if (pending != null) {
        reader.relyOn(group);
        return pending.value();
      }
    }
    return store.get(wanted.key());
  }

  CompletableFuture<Void> submit(
      Batch batch, @Nullable Group reliedOn, @Nullable Group knownInDoubt) {
    synchronized (lock) {
      if (closed) {
        return CompletableFuture.failedFuture(new StoreException("The server is shutting down"));
      }
      if (reliedOn != null && reliedOn.failed) {
        return reliedOn.synced;
      }
      Group inDoubt = lastInDoubt;
      if (inDoubt != null && inDoubt != knownInDoubt) {
        return inDoubt.synced;
      }
      filling.batch.addAll(batch);
      filling.bytes += batch.valueBytes();
      lock.notifyAll();
      return filling.synced;
    }
  }

  private void run() {
    try {
      for (Group group = takeGroup(); group != null; group = takeGroup()) {
        commit(group);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private @Nullable Group takeGroup() throws InterruptedException {
    synchronized (lock) {
      while (filling.batch.isEmpty() && !closed) {
        lock.wait();
      }
      writing = filling.batch.isEmpty() ? null : startNextGroup();
      return writing;
    }
  }

  private Group startNextGroup() {
    Group full = filling;
    filling = new Group(full.sequence + 1);
    return full;
  }

  private void commit(Group group) {
    try {
      store.write(group.batch);
    } catch (RuntimeException | OutOfMemoryError e) {
      fail(group, e);
      return;
    }
    synchronized (lock) {
      writing = null;
    }
    if (failing) {
      failing = false;
      LoggerFactory.getLogger(GroupCommitter.class).warn("Commits succeed again");
    }
    group.synced.complete(null);
  }

  private void fail(Group group, Throwable cause) {
    Group follower;
    synchronized (lock) {
      follower = startNextGroup();
      group.failed = true;
      follower.failed = true;
      if (!(cause instanceof RequestException)) {
        lastInDoubt = group;
      }
      writing = null;
    }
    if (!failing && !(cause instanceof RequestException)) {
      failing = true;
      LoggerFactory.getLogger(GroupCommitter.class).error("Commits fail: {}", cause.toString());
    }
    group.synced.completeExceptionally(cause);
    follower.synced.completeExceptionally(cause);
  }

  /** Commits what is queued, and refuses anything later. */
  @Override
  public void close() {
    synchronized (lock) {
      closed = true;
      lock.notifyAll();
    }
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
