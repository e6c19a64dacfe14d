package io.orrery.store;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.Range;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.slf4j.LoggerFactory;

/**
 * Frees deleted spans in the background, which an idle RocksDB would keep for good. That rewrites
 * the whole store, so it waits until the deleted bytes are a fair share of it.
 */
final class Reclaimer implements AutoCloseable {
  /** Less is left to ordinary compaction, so that suites that churn containers cause none. */
  private static final long WORTHWHILE_BYTES = 1L << 20;

  private static final double WORTHWHILE_SHARE = 0.1;
  private static final byte[] FIRST_KEY = {0};
  private static final byte[] LAST_KEY = {(byte) 0xFF};

  /** Lets queries that were reading the span finish: their snapshots would keep it. */
  private static final long DELAY_MILLIS = 500;

  private final RocksDB db;
  private final AtomicLong deletedBytes = new AtomicLong();
  private final CompactRangeOptions options =
      new CompactRangeOptions()
          .setExclusiveManualCompaction(false)
          .setBottommostLevelCompaction(
              CompactRangeOptions.BottommostLevelCompaction.kForceOptimized);
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Reclaimer::newThread);

  Reclaimer(RocksDB db) {
    this.db = db;
    // This allocates the flag that close sets, which a compaction under way would not see.
    options.setCanceled(false);
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  private static Thread newThread(Runnable work) {
    var thread = new Thread(work, "orrery-reclaim");
    thread.setDaemon(true);
    return thread;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task deals with its own failure.
  void reclaim(byte[] from, byte[] to) {
    if (deletedBytes.addAndGet(bytesIn(from, to)) >= WORTHWHILE_BYTES) {
      thread.schedule(this::compactIfWorthwhile, DELAY_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private long bytesIn(byte[] from, byte[] to) {
    try (var start = new Slice(from);
        var end = new Slice(to)) {
      return db.getApproximateSizes(
              List.of(new Range(start, end)),
              SizeApproximationFlag.INCLUDE_FILES,
              SizeApproximationFlag.INCLUDE_MEMTABLES)[0];
    }
  }

  private void compactIfWorthwhile() {
    long deleted = deletedBytes.get();
    if (deleted < Math.max(WORTHWHILE_BYTES, WORTHWHILE_SHARE * bytesIn(FIRST_KEY, LAST_KEY))) {
      return;
    }
    deletedBytes.addAndGet(-deleted);
    try {
      db.compactRange(db.getDefaultColumnFamily(), FIRST_KEY, LAST_KEY, options);
    } catch (RocksDBException e) {
      if (!thread.isShutdown()) {
        LoggerFactory.getLogger(Reclaimer.class)
            .warn("Cannot free deleted data until the next start: {}", e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    if (thread.isShutdown()) {
      return;
    }
    thread.shutdown();
    options.setCanceled(true);
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
    options.close();
  }
}
