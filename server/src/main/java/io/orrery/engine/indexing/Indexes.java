package io.orrery.engine.indexing;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.CatalogListener;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.ItemChange;
import io.orrery.engine.items.ItemReader;
import io.orrery.engine.items.WritePace;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.model.Failure;
import io.orrery.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Every container's index, and the one thread that keeps them up. */
public final class Indexes implements WritePace, CatalogListener, AutoCloseable {
  /** Lets changes gather, since each turn has a fixed cost. */
  private static final long TURN_DELAY_MILLIS = 40;

  /** Loading Lucene would take a core from the rest of the server's start. */
  private static final long START_DELAY_MILLIS = 250;

  private static final long STORE_DELAY_MILLIS = 500;
  private static final long RETRY_DELAY_MILLIS = 10_000;

  private final Catalog catalog;
  private final ItemReader reader;
  private final IndexSettings settings;
  private final @Nullable Path root;
  private final Map<Container, ContainerIndex> indexes = new ConcurrentHashMap<>();
  private final Set<Container> scheduled = ConcurrentHashMap.newKeySet();
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, ThreadPool.daemons("index"));

  /**
   * Starts following every container, in the background.
   *
   * @param root the folder of the indexes; null to keep them in memory
   */
  public Indexes(Catalog catalog, ItemReader reader, IndexSettings settings, @Nullable Path root) {
    this.catalog = catalog;
    this.reader = reader;
    this.settings = settings;
    this.root = root;
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    if (root != null && Files.isDirectory(root)) {
      later(() -> deleteOrphans(root), 0);
    }
    catalog.containers().forEach(container -> schedule(container, START_DELAY_MILLIS));
  }

  /** A hold on a container's index, if it has one that is fit to be searched. It may wait. */
  public Optional<PinnedIndex> pin(Container container) {
    return Optional.ofNullable(indexes.get(container)).flatMap(ContainerIndex::pin);
  }

  /** How many transactions a container's index has yet to take in; empty if none is built. */
  public OptionalLong lag(Container container) {
    ContainerIndex index = indexes.get(container);
    return index != null && index.isSearchable()
        ? OptionalLong.of(index.lag())
        : OptionalLong.empty();
  }

  /** Whether a container's index has nothing left to take in, to refresh or to merge. */
  public boolean isSettled(Container container) {
    ContainerIndex index = indexes.get(container);
    return index != null && index.isSettled();
  }

  /** Returns once a container's index, if it should have one, holds every acknowledged write. */
  public void catchUp(Container container) {
    CompletableFuture.runAsync(
            () -> {
              boolean hasMore = true;
              while (hasMore) {
                hasMore = takeTurn(container, true);
              }
            },
            thread)
        .join();
  }

  /** Throws away an index that has shown itself damaged, and builds another. */
  public void rebuild(Container container, Exception cause) {
    later(() -> recover(container, cause, 0), 0);
  }

  @Override
  public @Nullable CompletableFuture<Void> after(Container container, List<ItemChange> changes) {
    ContainerIndex index = indexes.get(container);
    CompletableFuture<Void> room = index == null ? null : index.committed(changes);
    // Only now, so that the turn is sure to take this transaction off the backlog.
    schedule(container, TURN_DELAY_MILLIS);
    return room;
  }

  @Override
  public void containerChanged(Container container) {
    schedule(container, TURN_DELAY_MILLIS);
  }

  @Override
  public void containerDeleted(Container container) {
    later(() -> discard(container), 0);
  }

  private void schedule(Container container, long delayMillis) {
    if (settings.follows() && !scheduled.contains(container) && scheduled.add(container)) {
      later(() -> takeScheduledTurn(container), delayMillis);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each task deals with its own failures.
  private void later(Runnable task, long delayMillis) {
    try {
      thread.schedule(task, delayMillis, TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException stopping) {
      LoggerFactory.getLogger(Indexes.class).debug("The index thread has stopped");
    }
  }

  private void takeScheduledTurn(Container container) {
    scheduled.remove(container);
    if (takeTurn(container, false)) {
      ContainerIndex index = indexes.get(container);
      schedule(container, index != null && index.isSearchable() ? TURN_DELAY_MILLIS : 0);
    }
  }

  private boolean takeTurn(Container container, boolean mustRefresh) {
    ContainerIndex index = indexes.get(container);
    if (index != null && index.isOutdated(container)) {
      discard(container);
      index = null;
    }
    if (container.isDeleted() || (index == null && !isLargeEnough(container))) {
      return false;
    }
    Path folder = folderOf(container);
    boolean opensSaved = index == null && folder != null && Files.exists(folder);
    try {
      if (index == null) {
        index =
            new ContainerIndex(container, reader, folder, settings, () -> schedule(container, 0));
        indexes.put(container, index);
      }
      return index.takeTurn(mustRefresh);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      if (e instanceof StoreException || Failure.OWNER_CHANGED.caused(e)) {
        // The index is sound: the store is out of reach, or another server has changed the ranges.
        schedule(container, STORE_DELAY_MILLIS);
      } else {
        // A fresh index that fails, as on a full disk, would fail again at once.
        recover(container, e, opensSaved ? 0 : RETRY_DELAY_MILLIS);
        return opensSaved;
      }
      return false;
    }
  }

  private boolean isLargeEnough(Container container) {
    return container.layout().size().items() >= settings.fromItems();
  }

  private void recover(Container container, Throwable cause, long delayMillis) {
    discard(container);
    if (!container.isDeleted()) {
      LoggerFactory.getLogger(Indexes.class)
          .warn(
              "The index of {} will be rebuilt; queries scan meanwhile. {}",
              container,
              cause.toString());
      scheduled.remove(container);
      schedule(container, delayMillis);
    }
  }

  private void discard(Container container) {
    ContainerIndex index = indexes.remove(container);
    if (index != null) {
      index.close();
    }
    Path folder = folderOf(container);
    if (folder != null) {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private @Nullable Path folderOf(Container container) {
    return root == null ? null : root.resolve(Integer.toString(container.serial()));
  }

  /**
   * A crash can come between deleting a container and deleting its index. That of a container too
   * small for one goes too, since nothing would check it against the store until much later.
   */
  private void deleteOrphans(Path folders) {
    List<@Nullable Path> owned = new ArrayList<>();
    catalog.containers().stream()
        .filter(this::isLargeEnough)
        .forEach(container -> owned.add(folderOf(container)));
    try (Stream<Path> found = Files.list(folders)) {
      found
          .filter(folder -> !owned.contains(folder))
          .forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
    } catch (IOException e) {
      LoggerFactory.getLogger(Indexes.class).warn("Cannot tidy {}: {}", folders, e.toString());
    }
  }

  /** Saves each index, so that the next start need not catch up. */
  @Override
  public void close() {
    ThreadPool.finish(thread);
    indexes.forEach(
        (container, index) -> {
          try {
            index.save();
          } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(Indexes.class)
                .warn("Cannot save the index of {}: {}", container, e.toString());
          }
          index.close();
        });
    indexes.clear();
  }
}
