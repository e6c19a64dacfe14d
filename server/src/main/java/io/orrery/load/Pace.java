package io.orrery.load;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The passing of time during a load. */
public interface Pace {
  /** Real time, from the next whole second, since budgets are renewed on the second. */
  static Pace real() {
    long start =
        System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(1000 - System.currentTimeMillis() % 1000);
    return dueNanos -> {
      while (System.nanoTime() - start < dueNanos) {
        LockSupport.parkNanos(start + dueNanos - System.nanoTime());
      }
      return start + dueNanos;
    };
  }

  /** Waits for a moment of the load, and returns the {@link System#nanoTime} that it fell on. */
  long await(long dueNanos);

  /** How many operations may be unanswered before the next waits. */
  default int window() {
    return 10_000;
  }
}
