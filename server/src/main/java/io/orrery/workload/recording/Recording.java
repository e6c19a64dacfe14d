package io.orrery.workload.recording;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyDefinition;
import io.orrery.sql.SqlQuery;
import io.orrery.workload.Action;
import io.orrery.workload.Operation;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One container's recent operations, as a count of each kind. Older ones fade: all counts halve
 * from time to time. Safe for concurrent use; each method is called on a request's own thread.
 */
public final class Recording {
  private static final int HALF_LIFE = 100_000;
  private static final double FORGOTTEN = 0.001;
  private static final int MAX_QUERIES = 100;
  private static final int MAX_QUERY_CHARS = 8000;

  /** Past this many creates or updates, only one write in so many is looked into. */
  private static final int WRITES_IN_FULL = 2000;

  private static final int LOOK_AT_ONE_IN = 64;

  /** Past this many queries in a second, only one in so many is looked into. */
  private static final int QUERIES_A_SECOND = 200;

  private static final int ONE_QUERY_IN = 64;

  private final KeyDefinition key;
  private final double[] counts = new double[Kind.values().length];
  private final Map<QueryLog.Shape, QueryLog> queries = new LinkedHashMap<>();
  private final ChangedPaths changedPaths = new ChangedPaths();
  private final RecentItems items = new RecentItems();
  private long seen;
  private long querySecond;
  private int queriesInSecond;
  private long creates;
  private long updates;
  private double batchedItems;
  private boolean hasBatches;

  private volatile long lastUsed;
  private volatile JsonObject definition = JsonObject.EMPTY;

  /** The operations that are only counted. */
  public enum Kind {
    READ,
    CREATE,
    UPDATE,
    DELETE,
    BATCH
  }

  Recording(KeyDefinition key) {
    this.key = key;
  }

  KeyDefinition key() {
    return key;
  }

  long lastUsed() {
    return lastUsed;
  }

  void touch(long now, JsonObject currentDefinition) {
    // Reading a volatile is free, and writing one on every request is not.
    if (lastUsed != now || !Objects.equals(definition, currentDefinition)) {
      lastUsed = now;
      definition = currentDefinition;
    }
  }

  public synchronized void read() {
    count(Kind.READ);
  }

  /**
   * A transaction that wrote several items. Its updates and deletes are told to {@link #wrote},
   * since a workload's batch only adds items.
   */
  public synchronized void batch(int created) {
    hasBatches = true;
    if (created > 0) {
      batchedItems += created;
      count(Kind.BATCH);
    }
  }

  /** A write of one item. */
  public synchronized void wrote(boolean existed, boolean exists) {
    count(!exists ? Kind.DELETE : existed ? Kind.UPDATE : Kind.CREATE);
  }

  /** Offers a new item's JSON, to stand in for the data once the container is gone. */
  public synchronized void offer(Supplier<byte[]> item) {
    if (++creates > WRITES_IN_FULL && creates % LOOK_AT_ONE_IN != 0) {
      return;
    }
    items.keep(item.get());
  }

  /** Offers two versions of an item, to learn which paths change. */
  public synchronized void changed(Supplier<JsonObject> before, Supplier<JsonObject> after) {
    if (++updates <= WRITES_IN_FULL || ThreadLocalRandom.current().nextInt(LOOK_AT_ONE_IN) == 0) {
      changedPaths.compare(before.get(), after.get());
    }
  }

  /** How many queries the one at hand should count for; zero to pass it over. */
  public synchronized int weighQuery(long nowMillis) {
    if (nowMillis / 1000 != querySecond) {
      querySecond = nowMillis / 1000;
      queriesInSecond = 0;
    }
    if (queriesInSecond < QUERIES_A_SECOND) {
      queriesInSecond++;
      return 1;
    }
    return ThreadLocalRandom.current().nextInt(ONE_QUERY_IN) == 0 ? ONE_QUERY_IN : 0;
  }

  /**
   * The first page of a query.
   *
   * @param keyLevels how many levels of the key the request gave beside the query
   * @param share how many it counts for, which is less where an SDK sends one query to several
   *     partitions
   */
  public void queried(SqlQuery query, int keyLevels, double share) {
    if (query.text().length() <= MAX_QUERY_CHARS) {
      add(QueryText.of(query.text()), query, keyLevels, share);
    }
  }

  private synchronized void add(QueryText text, SqlQuery query, int keyLevels, double share) {
    logOf(text, query, keyLevels).add(text, share);
    age();
  }

  private QueryLog logOf(QueryText text, SqlQuery query, int keyLevels) {
    var shape = new QueryLog.Shape(text.between(), keyLevels);
    if (queries.size() >= MAX_QUERIES && !queries.containsKey(shape)) {
      queries
          .values()
          .remove(Collections.min(queries.values(), Comparator.comparingDouble(QueryLog::count)));
    }
    return queries.computeIfAbsent(shape, unused -> new QueryLog(query, text, keyLevels));
  }

  private void count(Kind kind) {
    counts[kind.ordinal()]++;
    age();
  }

  private void age() {
    if (++seen % HALF_LIFE == 0) {
      Arrays.setAll(counts, kind -> counts[kind] / 2);
      batchedItems /= 2;
      queries.values().forEach(QueryLog::halve);
      queries.values().removeIf(query -> query.count() < FORGOTTEN);
    }
  }

  synchronized Portion toPortion(String container) {
    Map<Kind, Double> byKind = new EnumMap<>(Kind.class);
    Stream.of(Kind.values()).forEach(kind -> byKind.put(kind, counts[kind.ordinal()]));
    return new Portion(
        container,
        key.toJson(),
        definition,
        seen,
        byKind,
        batchedItems,
        hasBatches,
        changedPaths.list().stream().map(PropertyPath::toString).toList(),
        queries.values().stream().map(QueryLog::toPortion).toList(),
        items.latest(key));
  }

  synchronized void absorb(Portion portion) {
    seen += portion.seen();
    portion.counts().forEach((kind, count) -> counts[kind.ordinal()] += count);
    batchedItems += portion.batchedItems();
    hasBatches |= portion.hasBatches();
    portion.changedPaths().stream().map(PropertyPath::parse).forEach(changedPaths::add);
    portion.items().forEach(item -> items.keep(Json.toBytes(item)));
    for (Portion.Queries others : portion.queries()) {
      SqlQuery first = SqlQuery.fromJson(others.first());
      QueryText text = QueryText.of(first.text());
      logOf(text, first, others.keyLevels()).absorb(text, others);
    }
  }

  synchronized Recorded snapshot() {
    List<Operation> operations = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      // However rare they are, changed paths cannot be keys, and a new key can break batches.
      if (counts[kind.ordinal()] >= FORGOTTEN
          || (kind == Kind.UPDATE && !changedPaths.list().isEmpty())
          || (kind == Kind.BATCH && hasBatches)) {
        operations.add(
            new Operation(
                kind.name().toLowerCase(Locale.ROOT), counts[kind.ordinal()], actionOf(kind)));
      }
    }
    queries.values().forEach(query -> operations.add(query.toOperation(key)));
    Workload mix = Workload.of(operations).under(definition).atRate(100);
    return new Recorded(seen, WorkloadWriter.toJson(mix), definition, items.latest(key));
  }

  private Action actionOf(Kind kind) {
    List<PropertyPath> known =
        Stream.concat(Stream.of(PropertyPath.ID), key.paths().stream()).distinct().toList();
    return switch (kind) {
      case READ -> new Action.Read(known);
      case CREATE -> new Action.Create();
      case UPDATE -> new Action.Update(changedPaths.list());
      case DELETE -> new Action.Delete(known);
      case BATCH ->
          new Action.Batch(
              key.paths(),
              (int)
                  Math.min(
                      Limits.BATCH_OPERATIONS,
                      Math.max(1, Math.round(batchedItems / counts[kind.ordinal()]))));
    };
  }
}
