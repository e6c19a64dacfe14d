package io.orrery.engine.query;

import io.orrery.model.HeapShares;
import io.orrery.model.Json;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.eval.Collector;
import io.orrery.sql.eval.Evaluation;
import io.orrery.sql.eval.Group;
import io.orrery.sql.eval.Row;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Makes the pass over all the items that GROUP BY, DISTINCT and a combining subquery need. */
final class Gatherer {
  private static final long MAX_RESULT_BYTES = 32L << 20;

  private static final Duration TURN_PATIENCE = Duration.ofSeconds(2);

  /** Static, as the heap is the whole process's. */
  private static final Semaphore IN_MEMORY_TURNS = new Semaphore(HeapShares.WHOLE_QUERIES, true);

  private final Scan scan;
  private final BoundQuery query;
  private final byte[] firstKey;
  private final boolean isCharged;

  Gatherer(Scan scan, byte[] firstKey, boolean isCharged) {
    this.scan = scan;
    this.query = scan.query();
    this.firstKey = firstKey;
    this.isCharged = isCharged;
  }

  /** Whether the query has no key to resume by, and so runs whole, OFFSET and LIMIT included. */
  static boolean runsInMemory(BoundQuery query) {
    return !query.isStreamable()
        || (query.isDistinct() && (query.isOrdered() || query.hasGroupBy()));
  }

  Results gather() {
    if (runsInMemory(query)) {
      takeTurn();
      try {
        return inMemory();
      } finally {
        IN_MEMORY_TURNS.release();
      }
    }
    return query.hasGroupBy() ? groups() : distinct();
  }

  private static void takeTurn() {
    try {
      if (!IN_MEMORY_TURNS.tryAcquire(TURN_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        throw HeapShares.busy();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw HeapShares.busy();
    }
  }

  private List<JsonValue> collected() {
    Collector collector = query.collector(scan.request().context());
    if (query.readsItems()) {
      forEachItem(item -> collector.add(item.value()));
    }
    return collector.results();
  }

  private Results inMemory() {
    List<JsonValue> all =
        query.isRanked() ? new RankedPass(scan, isCharged).results() : collected();
    NavigableMap<byte[], byte[]> results = Results.newMap();
    for (JsonValue result : all) {
      byte[] key = ByteBuffer.allocate(Integer.BYTES).putInt(results.size()).array();
      results.put(key, Json.toBytes(result));
    }
    return new Results(results, null);
  }

  private Results distinct() {
    var smallest = new Smallest<byte[], byte[]>(Arrays::compareUnsigned, Long.MAX_VALUE);
    forEachRow(
        query.start(scan.request().context()),
        (item, row) -> {
          JsonValue result = row.result();
          byte[] key = GroupKey.of(List.of(result));
          if (result.isDefined() && isWanted(key, smallest) && smallest.get(key) == null) {
            byte[] json = Json.toBytes(result);
            smallest.put(key, json, json.length);
          }
        });
    return new Results(smallest.entries(), smallest.ceiling());
  }

  private Results groups() {
    Evaluation evaluation = query.start(scan.request().context());
    boolean groupsGrow = scan.gathersValues();
    var smallest = new Smallest<byte[], Group>(Arrays::compareUnsigned, Long.MAX_VALUE);
    forEachRow(
        evaluation,
        (item, row) -> {
          List<JsonValue> values = row.groupKeys();
          byte[] key = GroupKey.of(values);
          if (!isWanted(key, smallest)) {
            return;
          }
          Group group = smallest.get(key);
          if (group == null) {
            group = evaluation.newGroup(values);
            // Keys, and extremes such as a longest string, are parts of an item.
            smallest.put(key, group, item.stored().size());
          } else if (groupsGrow) {
            smallest.grow(key, item.stored().size());
          }
          row.addTo(group);
        });
    return resultsOf(smallest, evaluation);
  }

  private static Results resultsOf(Smallest<byte[], Group> smallest, Evaluation evaluation) {

    NavigableMap<byte[], byte[]> results = Results.newMap();
    long bytes = 0;
    for (Map.Entry<byte[], Group> group : smallest.entries().entrySet()) {
      if (bytes > MAX_RESULT_BYTES) {
        return new Results(results, group.getKey());
      }
      JsonValue result = evaluation.resultOf(group.getValue());
      if (result.isDefined()) {
        byte[] json = Json.toBytes(result);
        results.put(group.getKey(), json);
        bytes += json.length;
      }
    }
    return new Results(results, smallest.ceiling());
  }

  private boolean isWanted(byte[] key, Smallest<byte[], ?> smallest) {
    return Arrays.compareUnsigned(key, firstKey) >= 0 && smallest.admits(key);
  }

  private void forEachRow(Evaluation evaluation, BiConsumer<Scan.Loaded, Row> action) {
    forEachItem(
        item ->
            evaluation.forEachRow(
                item.value(),
                row -> {
                  action.accept(item, row);
                  return true;
                }));
  }

  private void forEachItem(Consumer<Scan.Loaded> action) {
    scan.forEach(
        item -> {
          if (isCharged) {
            scan.chargeFor(item);
          }
          action.accept(item);
        });
  }
}
