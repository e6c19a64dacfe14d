package io.orrery.engine.indexing;

import static java.util.Objects.requireNonNull;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.feed.FeedPosition;
import io.orrery.engine.format.ItemChange;
import io.orrery.engine.items.ItemReader;
import io.orrery.index.ItemIndex;
import io.orrery.model.search.SearchFields;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One container's index: when it is refreshed and saved, and the generation that queries get. */
final class ContainerIndex {
  /** A refresh costs milliseconds; a query's look at the tail, microseconds for each change. */
  private static final long REFRESH_NANOS = Duration.ofMillis(250).toNanos();

  /** With more transactions than this in the tail, a query waits a while for a refresh. */
  private static final long LONG_TAIL = 4_000;

  private static final long REFRESH_WAIT_MILLIS = 1_500;

  private final Backlog backlog = new Backlog();
  private final FreshItems fresh = new FreshItems();
  private final SearchFields search;
  private final Follower follower;
  private final Runnable askForTurn;
  private final boolean follows;
  private final long saveNanos;
  private final AtomicLong sinceRefresh = new AtomicLong();
  private final AtomicReference<@Nullable CompletableFuture<Void>> awaitedRefresh =
      new AtomicReference<>();
  private volatile @Nullable Generation current;
  private volatile boolean isQueried;
  private volatile boolean hasMerged;
  private volatile boolean isSettled;
  private long refreshedNanos;
  private long savedNanos = System.nanoTime();

  ContainerIndex(
      Container container,
      ItemReader reader,
      @Nullable Path folder,
      IndexSettings settings,
      Runnable askForTurn)
      throws IOException {
    this.search = searchFieldsOf(container);
    this.askForTurn = askForTurn;
    this.follower =
        new Follower(container, reader, new ItemIndex(folder, search, this::noteMerge), backlog);
    this.follows = settings.follows();
    this.saveNanos = settings.saveEvery().toNanos();
  }

  /**
   * Until the next refresh, queries search the merged segments one by one, and keep their files.
   */
  private void noteMerge() {
    hasMerged = true;
    askForTurn.run();
  }

  private static SearchFields searchFieldsOf(Container container) {
    return container.definition().schema().search().indexedFields();
  }

  /** Whether the container has had a vector or full-text index added or removed. */
  boolean isOutdated(Container container) {
    return !search.equals(searchFieldsOf(container));
  }

  /** Counts a transaction, and returns what its writer must wait for, if anything. */
  @Nullable CompletableFuture<Void> committed(List<ItemChange> changes) {
    fresh.offer(changes);
    sinceRefresh.incrementAndGet();
    return backlog.add();
  }

  /** How many transactions the index has yet to take in. */
  long lag() {
    return backlog.size();
  }

  Optional<PinnedIndex> pin() {
    isQueried = true;
    if (follows && current != null && sinceRefresh.get() > LONG_TAIL) {
      CompletableFuture<Void> refresh =
          awaitedRefresh.updateAndGet(
              awaited -> awaited != null ? awaited : new CompletableFuture<>());
      askForTurn.run();
      requireNonNull(refresh)
          .copy()
          .completeOnTimeout(null, REFRESH_WAIT_MILLIS, TimeUnit.MILLISECONDS)
          .join();
    }
    for (Generation generation = current; generation != null; generation = current) {
      if (generation.index().tryRetain()) {
        return Optional.of(new PinnedIndex(generation));
      }
    }
    return Optional.empty();
  }

  /**
   * Takes a turn on the indexing thread, and says whether it needs another. While writes go on and
   * nobody queries, it does not refresh: that would only make small segments to merge.
   */
  boolean takeTurn(boolean mustRefresh) throws IOException {
    CompletableFuture<Void> awaited = awaitedRefresh.getAndSet(null);
    isSettled = false;
    try {
      FeedPosition before = follower.position();
      long counted = sinceRefresh.get();
      if (!follower.advance(fresh.takeAll())) {
        publish(null);
        return true;
      }
      backlog.setBrakes(follows);
      Generation last = current;
      boolean isDue = System.nanoTime() - refreshedNanos > REFRESH_NANOS;
      boolean isWanted = isQueried || follower.position().equals(before);
      if (last != null && last.position().equals(follower.position()) && !hasMerged) {
        sinceRefresh.addAndGet(-counted);
        isSettled = !follower.tidy(last) && !hasMerged;
        return false;
      }
      if (last == null || mustRefresh || awaited != null || (isDue && isWanted)) {
        isQueried = false;
        hasMerged = false;
        publish(follower.newGeneration());
        sinceRefresh.addAndGet(-counted);
        refreshedNanos = System.nanoTime();
      }
      saveIfDue();
      return !mustRefresh;
    } finally {
      if (awaited != null) {
        awaited.complete(null);
      }
    }
  }

  boolean isSettled() {
    return isSettled && lag() == 0;
  }

  boolean isSearchable() {
    return current != null;
  }

  private void saveIfDue() throws IOException {
    if (System.nanoTime() - savedNanos > saveNanos) {
      save();
    }
  }

  void save() throws IOException {
    if (follower.canBeSaved()) {
      follower.save();
      savedNanos = System.nanoTime();
    }
  }

  private void publish(@Nullable Generation next) {
    Generation former = current;
    current = next;
    if (former != null) {
      former.index().close();
    }
  }

  void close() {
    fresh.close();
    backlog.setBrakes(false);
    publish(null);
    follower.close();
  }
}
