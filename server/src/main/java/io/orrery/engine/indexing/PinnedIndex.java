package io.orrery.engine.indexing;

import static java.util.Objects.requireNonNull;

import io.orrery.engine.catalog.Partition;
import io.orrery.engine.items.ContainerView;
import io.orrery.index.IndexView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One query's hold on an index. Take it before the store's snapshot, so that it is no newer. */
public final class PinnedIndex implements AutoCloseable {
  private final Generation generation;

  /** Read now, since one that another query adds later may be newer than this one's snapshot. */
  private final Map<Integer, Tail> knownTails;

  PinnedIndex(Generation generation) {
    this.generation = generation;
    this.knownTails = requireNonNull(generation.tails().get());
  }

  public IndexView index() {
    return generation.index();
  }

  /** What has changed in some partitions since the index; empty if it is too much to hold. */
  public Optional<List<TailItem>> tail(ContainerView view, List<Partition> partitions) {
    List<TailItem> items = new ArrayList<>();
    Map<Integer, Tail> newer = new HashMap<>();
    long bytes = 0;
    for (Partition partition : partitions) {
      Tail known = knownTails.get(partition.id());
      Tail tail = Tail.of(generation, view, partition.range(), known);
      if (tail == null || Tail.isTooLong(items.size(), bytes)) {
        return Optional.empty();
      }
      if (known == null || known.lsn() != tail.lsn()) {
        newer.put(partition.id(), tail);
      }
      items.addAll(tail.items().values());
      bytes += tail.bytes();
    }
    if (!newer.isEmpty()) {
      generation.tails().updateAndGet(shared -> merged(requireNonNull(shared), newer));
    }
    return Optional.of(items);
  }

  private static Map<Integer, Tail> merged(Map<Integer, Tail> shared, Map<Integer, Tail> newer) {
    Map<Integer, Tail> all = new HashMap<>(shared);
    newer.forEach(
        (id, tail) -> all.merge(id, tail, (one, other) -> one.lsn() > other.lsn() ? one : other));
    return all;
  }

  @Override
  public void close() {
    generation.index().close();
  }
}
