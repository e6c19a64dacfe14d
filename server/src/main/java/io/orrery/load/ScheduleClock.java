package io.orrery.load;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/**
 * A clock that jumps to each operation as it falls due. A server that runs on it throttles as it
 * would in real time, however fast or busy the machine is.
 */
public final class ScheduleClock extends Clock {
  /** Few, so that a request meets nearly the time at which it was due. */
  private static final int WINDOW = 4;

  private volatile Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

  /** The pace of a load that begins at a whole second, after any earlier debt has been paid. */
  public Pace newPace() {
    Instant start = now.truncatedTo(ChronoUnit.SECONDS).plusSeconds(60);
    return new Pace() {
      @Override
      public long await(long dueNanos) {
        now = start.plusNanos(dueNanos);
        return System.nanoTime();
      }

      @Override
      public int window() {
        return WINDOW;
      }
    };
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return Clock.fixed(now, zone);
  }
}
