package io.orrery.engine;

import io.orrery.engine.backup.Backups;
import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Ownership;
import io.orrery.engine.cleanup.Housekeeper;
import io.orrery.engine.indexing.Indexes;
import io.orrery.engine.items.ItemReader;
import io.orrery.engine.items.ItemWriter;
import io.orrery.engine.metering.Metering;
import io.orrery.engine.query.QueryRunner;
import io.orrery.engine.scripts.ScriptStore;
import io.orrery.engine.statistics.Statistics;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.engine.upkeep.AutoscaleGrowth;
import io.orrery.engine.upkeep.Merger;
import io.orrery.engine.upkeep.Scaler;
import io.orrery.engine.upkeep.Splitter;
import io.orrery.engine.upkeep.StorageSplits;
import io.orrery.model.protocol.Consistency;
import io.orrery.store.GroupCommitter;
import io.orrery.store.Store;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The database on one store. Its caller opens the store, and closes it after the engine. */
public final class Engine implements AutoCloseable {
  private static final int KEY_WAITER_THREADS = 8;

  private final Store store;
  private final Clock clock;
  private final Consistency consistency;
  private final GroupCommitter committer;
  private final ThreadPool keyWaiters = new ThreadPool("write", KEY_WAITER_THREADS);
  private final ThreadPool upkeep = new ThreadPool("upkeep", 1);
  private final Catalog catalog;
  private final Metering metering;
  private final ItemReader reader;
  private final Indexes indexes;
  private final ItemWriter writer;
  private final Housekeeper housekeeper;
  private final QueryRunner queries;
  private final ScriptStore scripts;
  private final Splitter splitter;
  private final Merger merger;
  private final Scaler scaler;
  private final Statistics statistics;
  private final Backups backups;

  /**
   * Opens the database.
   *
   * @param indexFolder null to keep indexes in memory
   */
  public Engine(
      Store store,
      @Nullable Path indexFolder,
      EngineSettings settings,
      Clock clock,
      Ownership ownership) {
    this.store = store;
    this.clock = clock;
    consistency = settings.consistency();
    committer = new GroupCommitter(store);
    catalog = new Catalog(store, committer, settings.provisioning(), clock, ownership);
    metering = new Metering(settings.throttle(), clock);
    reader = new ItemReader(store, clock);
    indexes = new Indexes(catalog, reader, settings.index(), indexFolder);
    catalog.addListener(indexes);
    writer = new ItemWriter(committer, clock, keyWaiters, indexes);
    housekeeper = new Housekeeper(catalog, store, committer, writer, metering, clock);
    queries = new QueryRunner(reader, indexes, clock);
    scripts = new ScriptStore(store, committer, clock);
    splitter = new Splitter(catalog, reader, committer);
    merger = new Merger(catalog, committer, clock);
    scaler = new Scaler(catalog, splitter, clock);
    statistics = Statistics.watch(catalog, metering, reader, clock);

    backups = new Backups(store);
    catalog.vacantSpans().forEach(span -> store.reclaim(span.from(), span.to()));
    var storageSplits = new StorageSplits(splitter, upkeep);
    writer.addListener(storageSplits);
    catalog.containers().forEach(storageSplits::check);
    var autoscaleGrowth = new AutoscaleGrowth(scaler, upkeep);
    writer.addListener(autoscaleGrowth);
    catalog.containers().forEach(autoscaleGrowth::check);
  }

  public Store store() {
    return store;
  }

  public GroupCommitter committer() {
    return committer;
  }

  public Clock clock() {
    return clock;
  }

  /** The level of a request that names none. */
  public Consistency consistency() {
    return consistency;
  }

  public Catalog catalog() {
    return catalog;
  }

  public Metering metering() {
    return metering;
  }

  public ItemReader reader() {
    return reader;
  }

  public Indexes indexes() {
    return indexes;
  }

  public ItemWriter writer() {
    return writer;
  }

  public Housekeeper housekeeper() {
    return housekeeper;
  }

  public QueryRunner queries() {
    return queries;
  }

  public ScriptStore scripts() {
    return scripts;
  }

  public Splitter splitter() {
    return splitter;
  }

  public Merger merger() {
    return merger;
  }

  public Statistics statistics() {
    return statistics;
  }

  public Backups backups() {
    return backups;
  }

  public Scaler scaler() {
    return scaler;
  }

  @Override
  public void close() {
    backups.close();
    housekeeper.close();
    keyWaiters.close();
    // Commits can ask for upkeep, and upkeep commits.
    committer.drain();
    upkeep.close();
    indexes.close();
    committer.close();
  }
}
