package io.orrery.load;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Counts outcomes. Safe for concurrent use. */
final class Tally {
  private static final double MICROS_PER_MILLI = 1000;

  private final Histogram micros = new Histogram(2);
  private long requests;
  private long throttled;
  private long failed;
  private double ruOfSuccesses;
  private double ruOfAll;

  synchronized void add(Outcome outcome, long startNanos) {
    requests++;
    ruOfAll += outcome.ru();
    if (outcome.succeeded()) {
      ruOfSuccesses += outcome.ru();
      micros.recordValue(
          Math.max(0, TimeUnit.NANOSECONDS.toMicros(outcome.endNanos() - startNanos)));
    } else if (outcome.failure() != null) {
      failed++;
    } else {
      throttled++;
    }
  }

  synchronized LoadReport.Figures figures(String name, double seconds, int loadScale) {
    long successes = micros.getTotalCount();
    return new LoadReport.Figures(
        name,
        requests,
        throttled,
        failed,
        (double) throttled / Math.max(1, requests),
        successes * loadScale / seconds,
        ruOfSuccesses / Math.max(1, successes),
        ruOfAll * loadScale / seconds,
        new LoadReport.Latency(millisAt(50), millisAt(95), millisAt(99), millisAt(100)));
  }

  private double millisAt(double percentile) {
    return micros.getValueAtPercentile(percentile) / MICROS_PER_MILLI;
  }
}
