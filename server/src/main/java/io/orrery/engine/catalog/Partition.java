package io.orrery.engine.catalog;

import io.orrery.engine.format.RangeCounters;
import io.orrery.partition.Budget;
import io.orrery.partition.KeyRange;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The owner of one physical partition: its sequencing, its budget and its counters. */
public final class Partition {
  private final KeyRange range;
  private final Budget budget;
  private volatile RangeCounters synced;
  private final Lock sequencer = new ReentrantLock();
  private volatile boolean retired;

  Partition(KeyRange range, Budget budget, RangeCounters counters) {
    this.range = range;
    this.budget = budget;
    this.synced = counters;
  }

  public KeyRange range() {
    return range;
  }

  public int id() {
    return range.id();
  }

  /** Its own budget. Go through {@link Container#budgetAt}, which knows of shared throughput. */
  Budget budget() {
    return budget;
  }

  /** The counters as of the last acknowledged write. */
  public RangeCounters counters() {
    return synced;
  }

  /** Records a synced write. Writes that shared a sync may report in any order. */
  public synchronized void advanceTo(RangeCounters counters) {
    if (counters.lsn() > synced.lsn()) {
      synced = counters;
    }
  }

  /**
   * Held while a write takes its log sequence number and joins the commit queue, and by a split,
   * merge or deletion while it retires the partition. Check {@link #isRetired()} once it is held.
   */
  public Lock sequencer() {
    return sequencer;
  }

  public boolean isRetired() {
    return retired;
  }

  void retire() {
    retired = true;
  }
}
