package io.orrery.engine.catalog;

import io.orrery.engine.format.RangeCounters;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.ResourceId;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.partition.Budget;
import io.orrery.partition.HashInterval;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.store.StoreReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;

/** A live container. One that is deleted and created again is another object, with another rid. */
public final class Container implements OfferOwner {
  private final Database database;
  private final Ownership ownership;
  private final String rid;
  private final String selfLink;
  private final String encodedPath;
  private final DoubleFunction<Budget> newBudget;
  private final AtomicLong highestNumber = new AtomicLong();
  private final ReentrantLock stateLock = new ReentrantLock(true);
  private volatile Layout layout;
  private volatile boolean deleted;

  Container(
      Database database,
      ContainerState state,
      StoreReader store,
      Ownership ownership,
      DoubleFunction<Budget> newBudget) {
    this.ownership = ownership;
    this.database = database;
    this.newBudget = newBudget;
    this.rid = ResourceId.container(state.databaseSerial(), state.serial());
    this.selfLink = database.selfLink() + "colls/" + rid + "/";
    this.encodedPath = ResourcePath.container(database.name(), state.definition().name()).encoded();
    this.layout = new Layout(state, List.of());
    publish(state, store);
  }

  /** Makes a stored state the current one: opens the ranges that are new, and retires the gone. */
  void publish(ContainerState next, StoreReader store) {
    Map<Integer, Partition> former = new HashMap<>();
    layout.partitions().forEach(partition -> former.put(partition.id(), partition));
    int totalRu = next.offer() == null ? 0 : next.offer().throughput().ru();
    List<Partition> partitions = new ArrayList<>();
    for (KeyRange range : next.ranges().ranges()) {
      Partition kept = former.remove(range.id());
      Partition partition = kept != null ? kept : open(next.serial(), range, store);
      partition.budget().setRate(next.ranges().budgetOf(range, totalRu));
      partitions.add(partition);
    }
    layout = new Layout(next, List.copyOf(partitions));
    former.values().forEach(Partition::retire);
  }

  private Partition open(int serial, KeyRange range, StoreReader store) {
    var counters = RangeCounters.decode(store.get(RangeCounters.storeKey(serial, range.id())));
    highestNumber.accumulateAndGet(counters.highestNumber(), Math::max);
    return new Partition(range, newBudget.apply(0), counters);
  }

  void markDeleted() {
    deleted = true;
    layout.partitions().forEach(Partition::retire);
  }

  /** Runs a change of definition, throughput or ranges, with no other under way. */
  public <T> T exclusively(Supplier<T> change) {
    stateLock.lock();
    try {
      checkNotDeleted();
      return change.get();
    } finally {
      stateLock.unlock();
    }
  }

  Lock stateLock() {
    return stateLock;
  }

  public boolean isDeleted() {
    return deleted;
  }

  public void checkNotDeleted() {
    if (deleted) {
      throw notFound(database.name(), name());
    }
  }

  public static RequestException notFound(String database, String container) {
    return Failure.OWNER_NOT_FOUND.because(
        "The container '%s' does not exist in the database '%s'.", container, database);
  }

  public Ownership ownership() {
    return ownership;
  }

  public Layout layout() {
    return layout;
  }

  public ContainerState state() {
    return layout.state();
  }

  public ContainerDefinition definition() {
    return state().definition();
  }

  public KeyDefinition key() {
    return definition().key();
  }

  public Database database() {
    return database;
  }

  public int serial() {
    return state().serial();
  }

  public String name() {
    return definition().name();
  }

  @Override
  public String rid() {
    return rid;
  }

  public String childRid(ResourceId.ChildKind kind, long number) {
    return ResourceId.child(state().databaseSerial(), serial(), kind, number);
  }

  @Override
  public String selfLink() {
    return selfLink;
  }

  /** Its path by name, percent-encoded. */
  public String encodedPath() {
    return encodedPath;
  }

  @Override
  public Optional<Offer> offer() {
    return Optional.ofNullable(state().offer());
  }

  /** Whose throughput pays for its requests. */
  public OfferOwner offerOwner() {
    return state().offer() != null ? this : database;
  }

  /** The offer that pays for its requests: its own, or its database's. */
  public Offer effectiveOffer() {
    return offerOwner().offer().orElseThrow();
  }

  @Override
  public long scaledBytes() {
    return state().scale().bytes(layout.size().bytes());
  }

  /** The budget that pays for work at a hash within a partition. */
  public Budget budgetAt(Partition partition, KeyHash hash) {
    return state().offer() != null
        ? partition.budget()
        : database.budgetAt(key().scheme().fraction(hash));
  }

  /** The budget that pays for work across a partition: under shared throughput, its middle's. */
  public Budget budgetOf(Partition partition) {
    if (state().offer() != null) {
      return partition.budget();
    }
    HashInterval interval = partition.range().interval();
    HashScheme scheme = key().scheme();
    return database.budgetAt(
        (scheme.fraction(interval.min()) + scheme.fraction(interval.max())) / 2);
  }

  /** The next creation number. One that has been stored is never given again. */
  public long nextNumber() {
    OptionalLong shared = ownership.nextNumber(this);
    return shared.isPresent() ? shared.getAsLong() : highestNumber.incrementAndGet();
  }

  /** As the command line names it. */
  @Override
  public String toString() {
    return database.name() + "/" + name();
  }
}
