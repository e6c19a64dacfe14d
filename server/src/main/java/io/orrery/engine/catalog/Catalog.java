package io.orrery.engine.catalog;

import static io.orrery.engine.format.StoreKeys.AccountTable.CONTAINERS;
import static io.orrery.engine.format.StoreKeys.AccountTable.DATABASES;
import static io.orrery.engine.format.StoreKeys.AccountTable.NEXT_SERIAL;

import io.orrery.engine.access.Users;
import io.orrery.engine.format.Stamp;
import io.orrery.engine.format.StoreKeys;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.Budget;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.store.Batch;
import io.orrery.store.Draft;
import io.orrery.store.GroupCommitter;
import io.orrery.store.Store;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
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
  /** Serials start at random, so that a client that outlives a throwaway server sees new rids. */
  private static final int FIRST_SERIAL_BOUND = 1 << 22;

  private final Store store;
  private final GroupCommitter committer;
  private final Provisioning provisioning;
  private final Clock clock;
  private final Ownership ownership;
  private final Map<String, Database> databasesByName = new ConcurrentHashMap<>();
  private final Map<String, Database> databasesByRid = new ConcurrentHashMap<>();
  private final Map<String, Container> containersByRid = new ConcurrentHashMap<>();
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
    reload();
  }

  /** Takes in what the store holds: at the start, and whenever another server has changed it. */
  public synchronized void reload() {
    StoredCatalog stored = StoredCatalog.read(store);
    forget(
            containers().stream()
                .filter(each -> !stored.containers().containsKey(each.serial()))
                .toList())
        .forEach(this::announceDeleted);
    databases().stream()
        .filter(each -> !stored.databases().containsKey(each.state().serial()))
        .forEach(this::forget);
    for (byte[] row : stored.databases().values()) {
      DatabaseState state = CatalogCodec.decodeDatabase(row);
      Database database =
          databaseByRid(ResourceId.database(state.serial())).orElseGet(() -> open(state));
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
          open(databaseByRid(ResourceId.database(state.databaseSerial())).orElseThrow(), state));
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
    return Optional.ofNullable(databasesByName.get(name));
  }

  public Optional<Database> databaseByRid(String rid) {
    return Optional.ofNullable(databasesByRid.get(rid));
  }

  public Optional<Container> containerByRid(String rid) {
    return Optional.ofNullable(containersByRid.get(rid));
  }

  /** The databases, oldest first. */
  public List<Database> databases() {
    return databasesByName.values().stream()
        .sorted(Comparator.comparingInt(database -> database.state().serial()))
        .toList();
  }

  public List<Container> containers() {
    return databases().stream().flatMap(database -> database.containers().stream()).toList();
  }

  /** The keys around those of the live containers, where deleted ones used to be. */
  public List<Batch.KeySpan> vacantSpans() {
    List<Batch.KeySpan> spans = new ArrayList<>();
    int next = 0;
    for (int serial : containers().stream().map(Container::serial).sorted().toList()) {
      if (serial > next) {
        spans.add(
            new Batch.KeySpan(StoreKeys.containerStart(next), StoreKeys.containerStart(serial)));
      }
      next = serial + 1;
    }
    spans.add(
        new Batch.KeySpan(
            StoreKeys.containerStart(next), StoreKeys.containerStart(Integer.MAX_VALUE)));
    return spans;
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
    if (databasesByName.containsKey(name)) {
      throw Failure.CONFLICT.because("The database '%s' already exists.", name);
    }
    Draft draft = committer.draft();
    int serial = takeSerial(draft);
    Stamp stamp = Stamp.next(clock);
    Offer offer = throughput == null ? null : new Offer(serial, throughput, true, stamp);
    var state = new DatabaseState(serial, name, stamp, offer, Users.NONE, List.of());
    draft.put(DATABASES.key(serial), CatalogCodec.encode(state));
    commit(draft);
    return open(state);
  }

  public synchronized Container createContainer(Database database, NewContainer request) {
    checkLive(database);
    ContainerDefinition definition = request.definition();
    SecondaryIndex index = definition.secondaryIndex();
    if (index != null) {
      definition = index.describe(definition, index.sourceIn(database).rid(), false);
    }
    if (database.container(definition.name()).isPresent()) {
      throw Failure.CONFLICT.because("The container '%s' already exists.", definition.name());
    }
    Draft draft = committer.draft();
    int serial = takeSerial(draft);
    Stamp stamp = Stamp.next(clock);
    Offer offer = initialOffer(database, request.throughput(), serial, stamp);
    int partitions = initialPartitions(database, offer, request.partitions());
    RangeMap ranges = RangeMap.equalRanges(definition.key().scheme(), partitions);
    var state =
        new ContainerState(
            serial, database.state().serial(), definition, stamp, request.scale(), offer, ranges);
    draft.put(CONTAINERS.key(serial), CatalogCodec.encode(state));
    commit(draft);
    Container container = open(database, state);
    announce(container);
    return container;
  }

  private static @Nullable Offer initialOffer(
      Database database, @Nullable Throughput throughput, int serial, Stamp stamp) {
    if (throughput != null) {
      return new Offer(serial, throughput, true, stamp);
    }
    if (database.offer().isEmpty()) {
      return new Offer(serial, Throughput.DEFAULT, false, stamp);
    }
    if (database.sharingContainers().size() >= Limits.SHARED_CONTAINERS) {
      throw Failure.TOO_MANY_SHARED_CONTAINERS.because(
          "At most %d containers can share a database's throughput. Give this one its own.",
          Limits.SHARED_CONTAINERS);
    }
    return null;
  }

  private int initialPartitions(Database database, @Nullable Offer offer, @Nullable Integer asked) {
    if (offer == null) {
      return asked != null ? asked : database.budgetCount();
    }
    Throughput throughput = offer.throughput();
    if (asked == null) {
      return throughput.initialPartitions(provisioning.manualRuPerPartition());
    }
    if (asked < throughput.partitionsNeeded()) {
      throw Failure.BAD_REQUEST.because(
          "%d RU/s need at least %d physical partitions.",
          throughput.ru(), throughput.partitionsNeeded());
    }
    return asked;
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
    checkLive(database);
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
    checkLive(database);
    Draft draft = committer.draft();
    draft.delete(DATABASES.key(database.state().serial()));
    delete(database.containers(), draft);
    forget(database);
  }

  private void forget(Database database) {
    databasesByName.remove(database.name());
    databasesByRid.remove(database.rid());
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
      forget(containers);
    }
    containers.forEach(this::announceDeleted);
  }

  private List<Container> forget(List<Container> containers) {
    for (Container container : containers) {
      container.markDeleted();
      container.database().remove(container);
      containersByRid.remove(container.rid());
    }
    return containers;
  }

  private void checkLive(Database database) {
    if (!databasesByRid.containsKey(database.rid())) {
      throw databaseNotFound(database.name());
    }
  }

  public static RequestException databaseNotFound(String name) {
    return Failure.OWNER_NOT_FOUND.because("The database '%s' does not exist.", name);
  }

  private static int takeSerial(Draft draft) {
    byte[] key = NEXT_SERIAL.key(0);
    byte[] stored = draft.get(key);
    int serial =
        stored == null
            ? ThreadLocalRandom.current().nextInt(1, FIRST_SERIAL_BOUND)
            : ByteBuffer.wrap(stored).getInt();
    draft.put(key, ByteBuffer.allocate(Integer.BYTES).putInt(serial + 1).array());
    return serial;
  }

  private Database open(DatabaseState state) {
    var database = new Database(state, this::newBudget);
    databasesByRid.put(database.rid(), database);
    databasesByName.put(database.name(), database);
    return database;
  }

  private Container open(Database database, ContainerState state) {
    var container = new Container(database, state, store, ownership, this::newBudget);
    containersByRid.put(container.rid(), container);
    database.add(container);
    return container;
  }

  private Budget newBudget(double ruPerSecond) {
    return new Budget(ruPerSecond, provisioning.burst(), clock.millis());
  }
}
