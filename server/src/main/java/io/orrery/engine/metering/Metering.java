package io.orrery.engine.metering;

import io.orrery.model.Failure;
import io.orrery.partition.Priority;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/** The account's throttling rules, which each request's {@link Meter} applies. */
public final class Metering {
  private final ThrottleMode mode;
  private final Clock clock;
  private final List<UsageListener> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean hintGiven = new AtomicBoolean();

  public Metering(ThrottleMode mode, Clock clock) {
    this.mode = mode;
    this.clock = clock;
  }

  public ThrottleMode mode() {
    return mode;
  }

  /** For a server whose 429s are expected, and whose flags are not the user's to set. */
  public void silenceHint() {
    hintGiven.set(true);
  }

  public void addListener(UsageListener listener) {
    listeners.add(listener);
  }

  /** Those who are told of usage, for what another server on the store has metered. */
  public List<UsageListener> listeners() {
    return List.copyOf(listeners);
  }

  /** Spends from a budget what another server has charged. */
  public void spend(Target target, double scaledRu) {
    if (mode.throttles(target.container())) {
      target.budget().charge(clock.millis(), scaledRu, Priority.HIGH);
    }
  }

  /** A meter for one request or one step of background work. */
  public Meter newMeter(Meter.Terms terms) {
    return new Meter(this, terms);
  }

  void admit(Target target, Priority priority) {
    long now = clock.millis();
    long waitMillis = mode.throttles(target.container()) ? target.budget().admit(now, priority) : 0;
    if (waitMillis == 0) {
      for (UsageListener listener : listeners) {
        listener.admitted(target, now);
      }
      return;
    }
    listeners.forEach(listener -> listener.throttled(target, now));
    if (!hintGiven.getAndSet(true)) {
      LoggerFactory.getLogger(Metering.class)
          .warn(
              "{} has spent its request units and is answering 429, as Azure would. To switch"
                  + " throttling off, start the server with --throttle never.",
              target.container());
    }
    throw Failure.THROTTLED
        .because(
            "Request rate is large: physical partition %d has spent its %.0f RU/s. Nothing was"
                + " changed. Retry after %d ms, or raise the throughput.",
            target.partition().id(), target.budget().rate(), waitMillis)
        .withRetryAfter(Duration.ofMillis(waitMillis));
  }

  void refuse(Target target) {
    long now = clock.millis();
    listeners.forEach(listener -> listener.throttled(target, now));
  }

  void defer(Target target, double ru) {
    if (mode.throttles(target.container())) {
      target.budget().defer(clock.millis(), ru * target.container().state().scale().load());
    }
  }

  void charge(Target target, double ru, Priority priority) {
    long now = clock.millis();
    double scaled = ru * target.container().state().scale().load();
    // An unthrottled container runs up no debt, or it would pay it on being given a throughput.
    if (mode.throttles(target.container())) {
      target.budget().charge(now, scaled, priority);
    }
    for (UsageListener listener : listeners) {
      listener.charged(target, scaled, now);
    }
  }
}
