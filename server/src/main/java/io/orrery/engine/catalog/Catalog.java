package io.orrery.engine.catalog;

import static io.orrery.engine.format.StoreKeys.AccountTable.CONTAINERS;
import static io.orrery.engine.format.StoreKeys.AccountTable.DATABASES;

import io.orrery.engine.access.Users;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.Budget;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.store.Batch;
import io.orrery.store.Draft;
import io.orrery.store.GroupCommitter;
import io.orrery.store.Store;
import java.time.Clock;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The account's databases and containers.
 *
 * <p>Locks are taken in this order: the catalog's own, for creating and deleting; a container's
 * {@link Container#exclusively}; then partitions' sequencers, in hash order.
 */
public final class Catalog {
  private final Store store;
  private final GroupCommitter committer;
  private final Provisioning provisioning;
  private final Clock clock;
  private final Ownership ownership;
  private final Registry registry;
  private final List<CatalogListener> listeners = new CopyOnWriteArrayList<>();

  public Catalog(
      Store store,
      GroupCommitter committer,
      Provisioning provisioning,
      Clock clock,
      Ownership ownership) {
    this.ownership = ownership;
    this.store = store;
    this.committer = committer;
    this.provisioning = provisioning;
    this.clock = clock;
    this.registry = new Registry(store, ownership, this::newBudget);
    reload();
  }

  /** Takes in what the store holds: at the start, and whenever another server has changed it. */
  public synchronized void reload() {
    StoredCatalog stored = StoredCatalog.read(store);
    registry
        .forget(
            containers().stream()
                .filter(each -> !stored.containers().containsKey(each.serial()))
                .toList())
        .forEach(this::announceDeleted);
    databases().stream()
        .filter(each -> !stored.databases().containsKey(each.state().serial()))
        .forEach(registry::forget);
    for (byte[] row : stored.databases().values()) {
      DatabaseState state = CatalogCodec.decodeDatabase(row);
      Database database =
          databaseByRid(ResourceId.database(state.serial())).orElseGet(() -> registry.open(state));
      if (!database.state().equals(state)) {
        database.publish(state);
      }
    }
    Map<Integer, Container> known = new HashMap<>();
    containers().forEach(container -> known.put(container.serial(), container));
    stored.containers().forEach((serial, row) -> reload(known.get(serial), row));
  }

  private void reload(@Nullable Container known, byte[] row) {
    if (known == null) {
      ContainerState state = CatalogCodec.decodeContainer(row);
      announce(
          registry.open(
              databaseByRid(ResourceId.database(state.databaseSerial())).orElseThrow(), state));
    } else if (!Arrays.equals(row, CatalogCodec.encode(known.state()))) {
      known.exclusively(
          () -> {
            // Read again, since a change of this server's own may have come in between.
            byte[] newest = store.get(CONTAINERS.key(known.serial()));
            if (newest != null && !Arrays.equals(newest, CatalogCodec.encode(known.state()))) {
              known.publish(CatalogCodec.decodeContainer(newest), store);
              announce(known);
            }
            return known;
          });
    }
  }

  private void commit(Draft draft) {
    ownership.fenceCatalogChange(draft);
    draft.submit().join();
  }

  private void announce(Container changed) {
    listeners.forEach(listener -> listener.containerChanged(changed));
  }

  private void announceDeleted(Container gone) {
    listeners.forEach(listener -> listener.containerDeleted(gone));
  }

  public Ownership ownership() {
    return ownership;
  }

  public void addListener(CatalogListener listener) {
    listeners.add(listener);
  }

  public Provisioning provisioning() {
    return provisioning;
  }

  public Optional<Database> database(String name) {
    return registry.database(name);
  }

  public Optional<Database> databaseByRid(String rid) {
    return registry.databaseByRid(rid);
  }

  public Optional<Container> containerByRid(String rid) {
    return registry.containerByRid(rid);
  }

  /** The databases, oldest first. */
  public List<Database> databases() {
    return registry.databases();
  }

  public List<Container> containers() {
    return databases().stream().flatMap(database -> database.containers().stream()).toList();
  }

  /** The keys around those of the live containers, where deleted ones used to be. */
  public List<Batch.KeySpan> vacantSpans() {
    return Serials.vacantSpans(containers());
  }

  /** Everything that has an offer, oldest first. */
  public List<OfferOwner> offerOwners() {
    return Stream.<OfferOwner>concat(databases().stream(), containers().stream())
        .filter(owner -> owner.offer().isPresent())
        .sorted(Comparator.comparingInt(owner -> owner.offer().orElseThrow().serial()))
        .toList();
  }

  public synchronized Database createDatabase(JsonObject given, @Nullable Throughput throughput) {
    String name = Names.of(given);
    if (ResourceId.isDatabase(name)) {
      throw Failure.BAD_REQUEST.because("SDKs would take the id '%s' for a _rid.", name);
    }
    if (database(name).isPresent()) {
      throw Failure.CONFLICT.because("The database '%s' already exists.", name);
    }
    Draft draft = committer.draft();
    int serial = Serials.take(draft);
    Stamp stamp = Stamp.next(clock);
    Offer offer = throughput == null ? null : new Offer(serial, throughput, true, stamp);
    var state = new DatabaseState(serial, name, stamp, offer, Users.NONE, List.of());
    draft.put(DATABASES.key(serial), CatalogCodec.encode(state));
    commit(draft);
    return registry.open(state);
  }

  public synchronized Container createContainer(Database database, NewContainer request) {
    registry.checkLive(database);
    ContainerDefinition definition = request.definition();
    SecondaryIndex index = definition.secondaryIndex();
    if (index != null) {
      definition = index.describe(definition, index.sourceIn(database).rid(), false);
    }
    if (database.container(definition.name()).isPresent()) {
      throw Failure.CONFLICT.because("The container '%s' already exists.", definition.name());
    }
    Draft draft = committer.draft();
    int serial = Serials.take(draft);
    Stamp stamp = Stamp.next(clock);
    Offer offer = request.initialOffer(database, serial, stamp);
    int partitions = request.initialPartitions(database, offer, provisioning);
    RangeMap ranges = RangeMap.equalRanges(definition.key().scheme(), partitions);
    var state =
        new ContainerState(
            serial, database.state().serial(), definition, stamp, request.scale(), offer, ranges);
    draft.put(CONTAINERS.key(serial), CatalogCodec.encode(state));
    commit(draft);
    Container container = registry.open(database, state);
    announce(container);
    return container;
  }

  /**
   * Stores a container's next state together with the rest of a draft, then publishes it. Call it
   * within {@link Container#exclusively}, holding the sequencer of any partition that it retires.
   */
  public void update(Container container, ContainerState next, Draft draft) {
    draft.put(CONTAINERS.key(next.serial()), CatalogCodec.encode(next));
    commit(draft);
    container.publish(next, store);
    announce(container);
  }

  public void update(Container container, ContainerState next) {
    update(container, next, committer.draft());
  }

  public synchronized void setOffer(Database database, Offer offer) {
    update(database, database.state().withOffer(offer));
  }

  /** Runs an operation on a database's record, with no other between, and stores its outcome. */
  public synchronized <T> T change(
      Database database,
      Function<DatabaseState, T> operation,
      BiFunction<DatabaseState, T, DatabaseState> outcome) {
    T result = operation.apply(database.state());
    update(database, outcome.apply(database.state(), result));
    return result;
  }

  private void update(Database database, DatabaseState next) {
    registry.checkLive(database);
    Draft draft = committer.draft();
    draft.put(DATABASES.key(next.serial()), CatalogCodec.encode(next));
    commit(draft);
    database.publish(next);
  }

  public synchronized void deleteContainer(Container container) {
    List<Container> indexes = container.database().indexesOf(container);
    if (!indexes.isEmpty()) {
      throw Failure.BAD_REQUEST.because(
          "'%s' cannot be deleted before its secondary indexes: %s.", container.name(), indexes);
    }
    delete(List.of(container), committer.draft());
  }

  public synchronized void deleteDatabase(Database database) {
    registry.checkLive(database);
    Draft draft = committer.draft();
    draft.delete(DATABASES.key(database.state().serial()));
    delete(database.containers(), draft);
    registry.forget(database);
  }

  /** Holds off every writer until the deletion is durable, so that none can write after it. */
  private void delete(List<Container> containers, Draft draft) {
    try (var pause = new WritePause(draft)) {
      for (Container container : containers) {
        pause.holdAll(container);
        int serial = container.serial();
        draft.delete(CONTAINERS.key(serial));
        ownership.discardData(draft, serial);
      }
      commit(draft);
      registry.forget(containers);
    }
    containers.forEach(this::announceDeleted);
  }

  public static RequestException databaseNotFound(String name) {
    return Failure.OWNER_NOT_FOUND.because("The database '%s' does not exist.", name);
  }

  private Budget newBudget(double ruPerSecond) {
    return new Budget(ruPerSecond, provisioning.burst(), clock.millis());
  }
}
