package io.orrery.engine.query;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonOrder;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.eval.Evaluation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts in bounded memory, where the index cannot give the order. Each pass over the items keeps
 * the next few; a page that needs more makes another pass, for more of them.
 */
final class Sorter implements Candidates {
  private static final int GROWTH = 16;
  private static final long MAX_BATCH = 1 << 20;

  private final Scan scan;
  private final BoundQuery query;
  private final List<IndexingPolicy.SortPath> paths;
  private final Comparator<Position> order;
  private final Evaluation evaluation;
  private final Deque<Candidate> batch = new ArrayDeque<>();
  private @Nullable Position from;
  private long batchSize;
  private boolean hasMore = true;

  Sorter(Scan scan, @Nullable Position from, long wanted) {
    this.scan = scan;
    this.query = scan.query();
    this.paths = query.sortPaths();
    this.order = Position.orderOf(query);
    this.evaluation = query.start(scan.request().context());
    // An item that is sorted as a whole may have been left in the middle of its rows.
    this.from = from == null || paths.isEmpty() ? from : from.atRow(0);
    this.batchSize = Math.min(wanted, MAX_BATCH);
  }

  @Override
  public @Nullable Candidate next() {
    if (batch.isEmpty() && hasMore) {
      var smallest = new Smallest<Position, ItemAddress>(order, batchSize);
      pass(smallest);
      smallest
          .entries()
          .forEach(
              (position, address) ->
                  batch.add(new Candidate(position, address, null, paths.isEmpty())));
      from = smallest.ceiling();
      hasMore = from != null;
      batchSize = Math.min(batchSize * GROWTH, MAX_BATCH);
    }
    return batch.poll();
  }

  private void pass(Smallest<Position, ItemAddress> smallest) {
    Optional<Candidates> byFirstKey = paths.size() > 1 ? byFirstKey() : Optional.empty();
    try (Candidates candidates = byFirstKey.orElseGet(scan::all)) {
      for (Candidate next = candidates.next(); next != null; next = candidates.next()) {
        scan.deadline().step();
        if (byFirstKey.isPresent() && isPast(next, smallest.ceiling())) {
          return;
        }
        Scan.Loaded item = scan.load(next);
        if (item != null) {
          ItemAddress address = item.address();
          positionsOf(item.stored(), item.value(), position -> offer(smallest, position, address));
        }
      }
    }
  }

  private Optional<Candidates> byFirstKey() {
    IndexingPolicy.SortPath first = paths.get(0);
    Position start =
        from == null ? null : Position.beside(from.keys().subList(0, 1), first.descending(), false);
    return scan.source().inOrderOf(first, start);
  }

  private boolean isPast(Candidate candidate, @Nullable Position ceiling) {
    return ceiling != null
        && (paths.get(0).descending() ? -1 : 1)
                * JsonOrder.compare(candidate.position().keys().get(0), ceiling.keys().get(0))
            > 0;
  }

  private void offer(
      Smallest<Position, ItemAddress> smallest, Position position, ItemAddress address) {
    if (smallest.admits(position) && (from == null || order.compare(position, from) >= 0)) {
      long bytes = address.bytes().length;
      for (JsonValue key : position.keys()) {
        bytes += key instanceof JsonString text ? 2L * text.value().length() : 0;
      }
      smallest.put(position, address, bytes);
    }
  }

  /** Where an item comes in the order: once if it is sorted by its own paths, or once a row. */
  void positionsOf(StoredItem stored, JsonValue value, Consumer<Position> action) {
    if (!paths.isEmpty()) {
      List<JsonValue> keys = paths.stream().map(key -> key.path().valueIn(value)).toList();
      action.accept(new Position(hollow(keys), stored.number(), 0));
      return;
    }
    int[] rows = {0};
    evaluation.forEachRow(
        value,
        row -> {
          action.accept(new Position(hollow(row.sortKeys()), stored.number(), rows[0]++));
          return true;
        });
  }

  /** All arrays tie, and so do all objects, so their contents need not be kept. */
  private static List<JsonValue> hollow(List<JsonValue> keys) {
    List<JsonValue> hollowed = new ArrayList<>(keys.size());
    for (JsonValue key : keys) {
      hollowed.add(
          switch (key.type()) {
            case ARRAY -> JsonArray.EMPTY;
            case OBJECT -> JsonObject.EMPTY;
            default -> key;
          });
    }
    return hollowed;
  }
}
