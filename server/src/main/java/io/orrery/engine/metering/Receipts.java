package io.orrery.engine.metering;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What one request did on each partition, in the order that it happened. */
public final class Receipts {
  private final Clock clock;
  private final List<Receipt> receipts = new ArrayList<>();

  /**
   * One admission or refusal.
   *
   * @param ru what it cost, before any load scale
   */
  public record Receipt(Target target, long millis, double ru, boolean admitted) {}

  public Receipts(Clock clock) {
    this.clock = clock;
  }

  /** Notes a request as refused, which it is until {@link #admitted()}. */
  void asked(Target target) {
    receipts.add(new Receipt(target, clock.millis(), 0, false));
  }

  void admitted() {
    Receipt last = receipts.remove(receipts.size() - 1);
    receipts.add(new Receipt(last.target(), last.millis(), 0, true));
  }

  void charged(Target target, double ru) {
    for (int index = receipts.size() - 1; index >= 0; index--) {
      Receipt earlier = receipts.get(index);
      if (earlier.admitted() && earlier.target().equals(target)) {
        receipts.set(index, new Receipt(target, earlier.millis(), earlier.ru() + ru, true));
        return;
      }
    }
    receipts.add(new Receipt(target, clock.millis(), ru, true));
  }

  public List<Receipt> all() {
    return Collections.unmodifiableList(receipts);
  }
}
