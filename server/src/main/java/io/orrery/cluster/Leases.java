package io.orrery.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.catalog.Ownership;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.format.StoreKeys.AccountTable;
import io.orrery.store.Batch;
import io.orrery.store.Draft;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Fences the engine's writes with this node's leases: the leader's, and one for each partition. */
final class Leases implements Ownership {
  private final Store shared;
  private final FencedStore store;
  private final Membership membership;
  private final Lease leadership;
  private final Map<Partition, Lease> partitions = Collections.synchronizedMap(new WeakHashMap<>());
  private final Map<Container, NumberBlocks> numbers =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** What was stored before the catalog was last loaded. It starts as no stored value can be. */
  private volatile byte @Nullable [] catalogVersion = {};

  Leases(Store shared, FencedStore store, Membership membership) {
    this.shared = shared;
    this.store = store;
    this.membership = membership;
    this.leadership = new Lease(ClusterKeys.LEADER, store, membership.id());
  }

  Lease leadership() {
    return leadership;
  }

  /** Brings a catalog up to date with the store. The leader's is, since only it makes changes. */
  void refresh(Catalog catalog) {
    if (leadership.verified().isEmpty() && !isCurrent(store.get(ClusterKeys.CATALOG_VERSION))) {
      reload(catalog);
    }
  }

  synchronized void reload(Catalog catalog) {
    byte[] version = store.get(ClusterKeys.CATALOG_VERSION);
    if (!isCurrent(version)) {
      catalog.reload();
      catalogVersion = version;
    }
  }

  private boolean isCurrent(byte @Nullable [] version) {
    return Arrays.equals(version, catalogVersion);
  }

  @Override
  public void fence(Draft draft, Container container, Partition partition) {
    byte[] key = ClusterKeys.lease(container, partition);
    Lease lease =
        partitions.computeIfAbsent(partition, unused -> new Lease(key, store, membership.id()));
    draft.expect(
        key, lease.take(batch -> expectLive(partition, batch), () -> resume(container, partition)));
  }

  /** A node that has missed a split must not lease the parent, and write to its closed log. */
  private void expectLive(Partition partition, Batch batch) {
    leadership
        .held()
        .ifPresentOrElse(
            lease -> batch.expect(ClusterKeys.LEADER, lease),
            () -> batch.expect(ClusterKeys.CATALOG_VERSION, catalogVersion));
    if (partition.isRetired()) {
      throw FencedStore.ownerChanged();
    }
  }

  private void resume(Container container, Partition partition) {
    partition.advanceTo(storedCounters(container, partition));
    numbersOf(container).skipToNewBlock();
  }

  RangeCounters storedCounters(Container container, Partition partition) {
    return RangeCounters.decode(
        store.get(RangeCounters.storeKey(container.serial(), partition.id())));
  }

  @Override
  public void release(Draft draft, Container container, Partition partition) {
    draft.delete(ClusterKeys.lease(container, partition));
  }

  @Override
  public void discardData(Draft draft, int serial) {
    Discards.add(draft, serial);
  }

  @Override
  public void checkFenceCoversSuccessors() {
    throw FencedStore.ownerChanged();
  }

  @Override
  public boolean leads() {
    return leadership.held().isPresent();
  }

  @Override
  public void fenceAsLeader(Draft draft) {
    draft.expect(ClusterKeys.LEADER, leadership.held().orElseThrow(FencedStore::ownerChanged));
  }

  @Override
  public void fenceCatalogChange(Draft draft) {
    fenceAsLeader(draft);
    draft.put(ClusterKeys.CATALOG_VERSION, UUID.randomUUID().toString().getBytes(UTF_8));
  }

  /** Every new range is stored with its counters, so one that the layout lacks would show. */
  @Override
  public void checkCurrent(Container container, Layout layout, Snapshot snapshot) {
    int serial = container.serial();
    if (snapshot.get(RangeCounters.storeKey(serial, layout.ranges().nextId())) != null
        || snapshot.get(AccountTable.CONTAINERS.key(serial)) == null) {
      throw FencedStore.ownerChanged();
    }
  }

  @Override
  public Optional<String> servedElsewhere(Container container, Partition partition) {
    return membership
        .serverOf(container, partition)
        .filter(node -> node.id() != membership.id())
        .map(Member::address);
  }

  @Override
  public OptionalLong nextNumber(Container container) {
    return OptionalLong.of(numbersOf(container).next(container));
  }

  private NumberBlocks numbersOf(Container container) {
    return numbers.computeIfAbsent(container, unused -> new NumberBlocks(shared));
  }
}
