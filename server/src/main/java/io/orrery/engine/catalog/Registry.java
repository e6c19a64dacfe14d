package io.orrery.engine.catalog;

import io.orrery.partition.Budget;
import io.orrery.store.Store;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;

/** The live databases and containers in memory, by name and by rid. Any thread may look them up. */
final class Registry {
  private final Map<String, Database> databasesByName = new ConcurrentHashMap<>();
  private final Map<String, Database> databasesByRid = new ConcurrentHashMap<>();
  private final Map<String, Container> containersByRid = new ConcurrentHashMap<>();
  private final Store store;
  private final Ownership ownership;
  private final DoubleFunction<Budget> newBudget;

  Registry(Store store, Ownership ownership, DoubleFunction<Budget> newBudget) {
    this.store = store;
    this.ownership = ownership;
    this.newBudget = newBudget;
  }

  Optional<Database> database(String name) {
    return Optional.ofNullable(databasesByName.get(name));
  }

  Optional<Database> databaseByRid(String rid) {
    return Optional.ofNullable(databasesByRid.get(rid));
  }

  Optional<Container> containerByRid(String rid) {
    return Optional.ofNullable(containersByRid.get(rid));
  }

  List<Database> databases() {
    return databasesByName.values().stream()
        .sorted(Comparator.comparingInt(database -> database.state().serial()))
        .toList();
  }

  Database open(DatabaseState state) {
    var database = new Database(state, newBudget);
    databasesByRid.put(database.rid(), database);
    databasesByName.put(database.name(), database);
    return database;
  }

  Container open(Database database, ContainerState state) {
    var container = new Container(database, state, store, ownership, newBudget);
    containersByRid.put(container.rid(), container);
    database.add(container);
    return container;
  }

  void forget(Database database) {
    databasesByName.remove(database.name());
    databasesByRid.remove(database.rid());
  }

  List<Container> forget(List<Container> containers) {
    for (Container container : containers) {
      container.markDeleted();
      container.database().remove(container);
      containersByRid.remove(container.rid());
    }
    return containers;
  }

  void checkLive(Database database) {
    if (!databasesByRid.containsKey(database.rid())) {
      throw Catalog.databaseNotFound(database.name());
    }
  }
}
