package io.orrery.demo;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The passing of the seconds by which the server keeps its budgets. */
public interface Pace {
  Pace REAL_TIME =
      () -> {
        long next = (System.currentTimeMillis() / 1000 + 1) * 1000;
        while (System.currentTimeMillis() < next) {
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
      };

  /** Returns when the next second has just begun. */
  void awaitNextSecond();
}
