package io.orrery.api.controls;

import io.orrery.model.Failure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** A clock that keeps ticking, some way ahead of another. */
public final class MovableClock extends Clock {
  private static final Duration FURTHEST = Duration.ofDays(365L * 100);

  private final Clock base;
  private volatile long aheadMillis;

  public MovableClock(Clock base) {
    this.base = base;
  }

  synchronized void advance(long seconds) {
    if (seconds < 0 || seconds > FURTHEST.minusMillis(aheadMillis).toSeconds()) {
      throw Failure.BAD_REQUEST.because("The clock moves only forwards, by 100 years in all.");
    }
    aheadMillis = aheadMillis + seconds * 1000;
  }

  synchronized void reset() {
    aheadMillis = 0;
  }

  long aheadSeconds() {
    return aheadMillis / 1000;
  }

  @Override
  public long millis() {
    return base.millis() + aheadMillis;
  }

  @Override
  public Instant instant() {
    return base.instant().plusMillis(aheadMillis);
  }

  @Override
  public ZoneId getZone() {
    return base.getZone();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException("The engine has no time zone.");
  }
}
