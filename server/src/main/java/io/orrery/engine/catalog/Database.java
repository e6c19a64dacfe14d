package io.orrery.engine.catalog;

import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.Budget;
import io.orrery.partition.Throughput;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** A live database: its containers and, if they share a throughput, their budgets. */
public final class Database implements OfferOwner {
  private final String rid;
  private final DoubleFunction<Budget> newBudget;
  private final Map<String, Container> containers = new ConcurrentHashMap<>();
  private volatile DatabaseState state;

  /** One for each equal fraction of the hash space. */
  private volatile List<Budget> budgets = List.of();

  Database(DatabaseState state, DoubleFunction<Budget> newBudget) {
    this.rid = ResourceId.database(state.serial());
    this.newBudget = newBudget;
    this.state = state;
    publish(state);
  }

  void publish(DatabaseState next) {
    state = next;
    if (next.offer() == null) {
      return;
    }
    // As with a container's partitions, lowering the throughput does not lessen their number.
    Throughput now = next.offer().throughput();
    int count = new Throughput(now.mode(), now.highestEver(), 0).partitionsNeeded();
    double each = (double) now.ru() / count;
    if (count == budgets.size()) {
      budgets.forEach(budget -> budget.setRate(each));
    } else {
      budgets = Stream.generate(() -> newBudget.apply(each)).limit(count).toList();
    }
  }

  public DatabaseState state() {
    return state;
  }

  public String name() {
    return state.name();
  }

  @Override
  public String rid() {
    return rid;
  }

  @Override
  public String selfLink() {
    return "dbs/" + rid + "/";
  }

  @Override
  public Optional<Offer> offer() {
    return Optional.ofNullable(state.offer());
  }

  @Override
  public long scaledBytes() {
    return sharingContainers().stream().mapToLong(Container::scaledBytes).sum();
  }

  public Optional<Container> container(String name) {
    return Optional.ofNullable(containers.get(name));
  }

  /** Its containers, oldest first. */
  public List<Container> containers() {
    return containers.values().stream().sorted(Comparator.comparingInt(Container::serial)).toList();
  }

  /** The global secondary indexes that follow one of its containers, oldest first. */
  public List<Container> indexesOf(Container source) {
    return containers.values().stream()
        .filter(
            each -> {
              SecondaryIndex index = each.definition().secondaryIndex();
              return index != null && index.source().equals(source.name());
            })
        .sorted(Comparator.comparingInt(Container::serial))
        .toList();
  }

  public List<Container> sharingContainers() {
    return containers().stream().filter(container -> container.offer().isEmpty()).toList();
  }

  int budgetCount() {
    return budgets.size();
  }

  Budget budgetAt(double hashFraction) {
    List<Budget> current = budgets;
    return current.get(Math.min(current.size() - 1, (int) (hashFraction * current.size())));
  }

  void add(Container container) {
    containers.put(container.name(), container);
  }

  void remove(Container container) {
    containers.remove(container.name(), container);
  }
}
