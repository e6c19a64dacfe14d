package io.orrery.engine.statistics;

import io.orrery.engine.metering.Target;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.report.History.Sample;
import io.orrery.partition.report.ReportOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * One physical partition's recent use: a sample for each busy second, and its busiest keys for each
 * slice of a few seconds. A finished slice keeps only its top rows. Safe for concurrent use.
 */
final class PartitionUsage {
  private static final int SLICE_SECONDS = 10;

  private final Deque<Sample> samples = new ArrayDeque<>();
  private final Deque<Slice> slices = new ArrayDeque<>();

  // The second under way, if the budget is set.
  private long second = Long.MIN_VALUE / 2;
  private long cents;
  private int requests;
  private int throttled;
  private double budget;

  // The slice under way.
  private long sliceCents;
  private KeySketch centsByKey = new KeySketch();
  private KeySketch throttledByKey = new KeySketch();

  private Totals earlier = Totals.NONE;

  private record Slice(long lastSecond, KeyUse keys) {}

  synchronized void admitted(Target target, long nowMillis) {
    advanceTo(nowMillis, target);
    requests++;
  }

  synchronized void charged(Target target, double ru, long nowMillis) {
    advanceTo(nowMillis, target);
    long spent = Math.round(ru * 100);
    cents += spent;
    sliceCents += spent;
    LogicalKey key = target.key();
    if (key != null) {
      centsByKey.add(key, spent);
    }
  }

  synchronized void throttled(Target target, long nowMillis) {
    advanceTo(nowMillis, target);
    throttled++;
    LogicalKey key = target.key();
    if (key != null) {
      throttledByKey.add(key, 1);
    }
  }

  /**
   * If the clock goes back, use is put down to the latest second, so that samples stay in order.
   */
  private void advanceTo(long nowMillis, Target target) {
    long now = nowMillis / 1000;
    if (now <= second) {
      return;
    }
    if (budget > 0) {
      samples.add(openSample());
      earlier = totals();
      if (now / SLICE_SECONDS != second / SLICE_SECONDS) {
        closeSlice();
        forgetBefore(now - ReportOptions.MAX_SECONDS);
      }
    }
    second = now;
    cents = 0;
    requests = 0;
    throttled = 0;
    budget = target.budgetRate();
  }

  private void closeSlice() {
    slices.add(openSlice());
    sliceCents = 0;
    centsByKey = new KeySketch();
    throttledByKey = new KeySketch();
  }

  private void forgetBefore(long oldest) {
    while (!samples.isEmpty() && samples.getFirst().second() < oldest) {
      samples.removeFirst();
    }
    while (!slices.isEmpty() && slices.getFirst().lastSecond() < oldest) {
      slices.removeFirst();
    }
  }

  private Sample openSample() {
    return new Sample(second, cents / 100.0, requests, throttled, budget);
  }

  private Slice openSlice() {
    return new Slice(
        second, new KeyUse(sliceCents, centsByKey.heaviest(), throttledByKey.heaviest()));
  }

  synchronized boolean isIdleSince(long firstSecond) {
    return second < firstSecond;
  }

  synchronized List<Sample> samplesSince(long firstSecond) {
    if (isIdleSince(firstSecond)) {
      return List.of();
    }
    List<Sample> recent = new ArrayList<>(samples);
    recent.removeIf(sample -> sample.second() < firstSecond);
    recent.add(openSample());
    return recent;
  }

  /** Slices count whole, so this may reach a few seconds further back than asked. */
  KeyUse keysSince(long firstSecond) {
    return KeyUse.sum(
        allSlices().stream()
            .filter(slice -> slice.lastSecond() >= firstSecond)
            .map(Slice::keys)
            .toList());
  }

  private synchronized List<Slice> allSlices() {
    List<Slice> all = new ArrayList<>(slices);
    all.add(openSlice());
    return all;
  }

  synchronized Totals totals() {
    return earlier.plus(new Totals(cents / 100.0, requests, throttled));
  }
}
