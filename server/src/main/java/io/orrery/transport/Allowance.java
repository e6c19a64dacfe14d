package io.orrery.transport;

import java.util.concurrent.atomic.AtomicLong;

/** A number of bytes that many threads draw on. */
final class Allowance {
  private final long limit;
  private final AtomicLong taken = new AtomicLong();

  Allowance(long limit) {
    this.limit = limit;
  }

  /** Whoever comes alone is let in, or a request larger than the whole could never be served. */
  boolean tryTake(long bytes) {
    long before = taken.getAndAdd(bytes);
    if (before > 0 && before + bytes > limit) {
      giveBack(bytes);
      return false;
    }
    return true;
  }

  void giveBack(long bytes) {
    taken.addAndGet(-bytes);
  }
}
