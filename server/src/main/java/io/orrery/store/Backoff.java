package io.orrery.store;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Spaces out the attempts at one piece of work, with random waits that grow, up to a deadline. */
public final class Backoff {
  private static final int LONGEST_WAIT_MILLIS = 200;

  private final long deadlineNanos;
  private int waitMillis = 4;

  public Backoff(Duration patience) {
    deadlineNanos = System.nanoTime() + patience.toNanos();
  }

  /** Waits until the next attempt, or says that there is no time for one. */
  public boolean awaitRetry() {
    if (System.nanoTime() - deadlineNanos > 0) {
      return false;
    }
    LockSupport.parkNanos(
        TimeUnit.MILLISECONDS.toNanos(ThreadLocalRandom.current().nextInt(1, waitMillis)));
    waitMillis = Math.min(2 * waitMillis, LONGEST_WAIT_MILLIS);
    return true;
  }
}
