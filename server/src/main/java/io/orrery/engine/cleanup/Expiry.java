package io.orrery.engine.cleanup;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerDefinition;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.ExpiryKey;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.items.ItemWriter;
import io.orrery.engine.metering.Meter;
import io.orrery.partition.RangeMap;
import io.orrery.store.Cursor;
import io.orrery.store.StoreReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Purges one container's expired items, which readers already pass over. It never scans for them:
 * items with their own time to live are listed by when they expire, and those that go by the
 * container's expire in the order of the log.
 */
final class Expiry {
  private static final int STEP_ITEMS = 2000;

  /** Longer than any write takes from stamping an item to committing it. */
  private static final long LOOK_BACK_SECONDS = 60;

  private final Container container;
  private final StoreReader store;
  private final ItemWriter writer;
  private final Meter free;
  private final List<LogWalk> walks = new ArrayList<>();
  private int walkedTtl;

  /** The ranges under which an item was first left to another server, if any was. */
  private @Nullable RangeMap leftUnder;

  /** The list is known to hold nothing that expires before this second. */
  private long listedFromSeconds;

  Expiry(Container container, StoreReader store, ItemWriter writer, Meter free) {
    this.container = container;
    this.store = store;
    this.writer = writer;
    this.free = free;
  }

  /** Does a bounded amount of work, and says whether there was any. */
  boolean step(long nowSeconds) {
    ContainerDefinition definition = container.definition();
    if (definition.defaultTtl() != walkedTtl) {
      // What was passed over under one default may have expired under the next.
      walks.clear();
      walkedTtl = definition.defaultTtl();
    }
    if (leftUnder != null && leftUnder.nextId() != container.layout().ranges().nextId()) {
      // A split or merge deals the partitions anew, and that server may not have come to it.
      walks.clear();
      listedFromSeconds = 0;
      leftUnder = null;
    }
    if (!definition.itemsCanExpire()) {
      return false;
    }
    boolean listed = purgeListed(nowSeconds);
    return (walkedTtl > 0 && purgeByDefault(nowSeconds)) || listed;
  }

  private boolean purgeListed(long nowSeconds) {
    List<ItemAddress> due = new ArrayList<>();
    byte[] from = ExpiryKey.bound(container.serial(), Math.min(listedFromSeconds, nowSeconds));
    try (Cursor list = store.scan(from, ExpiryKey.bound(container.serial(), nowSeconds + 1))) {
      while (due.size() < STEP_ITEMS && list.next()) {
        Optional.of(ItemAddress.wrap(list.value())).filter(this::isServedHere).ifPresent(due::add);
      }
    }
    purge(due);
    if (due.isEmpty()) {
      // Purged entries linger as tombstones, over which a scan from the start would crawl.
      listedFromSeconds = Math.max(0, nowSeconds - LOOK_BACK_SECONDS);
    }
    return !due.isEmpty();
  }

  private boolean purgeByDefault(long nowSeconds) {
    for (int range = walks.size(); range < container.layout().ranges().nextId(); range++) {
      walks.add(new LogWalk(store, container, range, 0));
    }
    for (LogWalk walk : walks) {
      if (walk.step(nowSeconds - walkedTtl, this::purgeWritten)) {
        return true;
      }
    }
    return false;
  }

  private void purgeWritten(List<LogEntry> entries) {
    purge(
        entries.stream()
            .filter(entry -> !entry.kind().removesItem())
            .map(LogEntry::address)
            .filter(this::isServedHere)
            .distinct()
            .toList());
  }

  private boolean isServedHere(ItemAddress address) {
    Layout layout = container.layout();
    Partition partition = layout.at(address.hash());
    boolean isHere = container.ownership().servedElsewhere(container, partition).isEmpty();
    if (!isHere && leftUnder == null) {
      leftUnder = layout.ranges();
    }
    return isHere;
  }

  /** Each is checked again in its transaction, since a write may have renewed it. */
  private void purge(List<ItemAddress> candidates) {
    CompletableFuture<?>[] syncs =
        candidates.stream().map(this::purge).toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(syncs).join();
  }

  private CompletableFuture<Boolean> purge(ItemAddress address) {
    return writer.transactHere(
        container, address.key(), free, transaction -> transaction.purgeIfExpired(address.id()));
  }
}
