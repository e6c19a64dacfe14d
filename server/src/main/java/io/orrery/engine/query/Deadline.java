package io.orrery.engine.query;

import io.orrery.model.Failure;
import java.time.Clock;

/**
 * The backstop on a page's time, which also keeps a long page from holding a core. Pages normally
 * end on counts and bytes.
 */
final class Deadline {
  private static final long PAGE_MILLIS = 4_000;
  private static final long UNPAUSABLE_MILLIS = 60_000;

  /** Reading the clock for every item would show in a scan. */
  private static final int STEPS_PER_LOOK = 16;

  private final Clock clock;
  private final long startMillis;
  private long elapsedMillis;
  private int steps;

  Deadline(Clock clock) {
    this.clock = clock;
    this.startMillis = clock.millis();
  }

  /** Counts a step, and says whether work that can be resumed should stop here. */
  boolean isDue() {
    step();
    return elapsedMillis > PAGE_MILLIS;
  }

  /** Counts a step of work that cannot be resumed, and refuses the query if it goes on too long. */
  void step() {
    if (++steps % STEPS_PER_LOOK == 0) {
      look();
    }
    if (elapsedMillis > UNPAUSABLE_MILLIS) {
      throw Failure.BAD_REQUEST.because(
          "The query cannot sort or group these items within %d seconds. Filter them, or give a"
              + " partition key.",
          UNPAUSABLE_MILLIS / 1000);
    }
  }

  /**
   * Once a millisecond it offers its core to others, or point reads would wait for whole time
   * slices.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Only latency depends on it.
  private void look() {
    long before = elapsedMillis;
    elapsedMillis = clock.millis() - startMillis;
    if (elapsedMillis > before) {
      Thread.yield();
    }
  }
}
