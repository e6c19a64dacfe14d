package io.orrery.partition;

/**
 * One physical partition's request units, second by second. Safe for concurrent use.
 *
 * <p>A request is admitted while anything is left of the current second, and charged afterwards. An
 * overdraft is carried into the following seconds, so a request dearer than a whole second succeeds
 * and the long-run rate still holds. Unused units are lost, unless burst capacity banks them.
 *
 * <p>A low-priority request must leave room for as much as high-priority ones wanted in the second
 * before. Nothing is reserved when there were none.
 */
public final class Budget {
  private static final long SECOND_MILLIS = 1000;
  private static final double BURST_RU = 3000;
  private static final int BURST_BANK_SECONDS = 300;

  private static final double DEFERRED_SHARE = 0.1;

  private final boolean burst;
  private double rate;
  private long second;
  private double spent;
  private double banked;
  private double deferred;
  private double highSpent;
  private boolean highRefused;
  private double highExpected;

  public Budget(double ruPerSecond, boolean burst, long nowMillis) {
    this.rate = ruPerSecond;
    this.burst = burst;
    this.second = Math.floorDiv(nowMillis, SECOND_MILLIS);
  }

  public synchronized double rate() {
    return rate;
  }

  public synchronized void setRate(double ruPerSecond) {
    rate = ruPerSecond;
  }

  /** Zero if a request may go ahead now; otherwise the milliseconds until one may. */
  public synchronized long admit(long nowMillis, Priority priority) {
    advanceTo(nowMillis);
    double reserved = priority == Priority.LOW ? Math.max(0, highExpected - highSpent) : 0;
    if (spent + reserved < allowance()) {
      return 0;
    }
    highRefused |= priority == Priority.HIGH;
    return (second + secondsUntilSolvent()) * SECOND_MILLIS - nowMillis;
  }

  public synchronized void charge(long nowMillis, double ru, Priority priority) {
    advanceTo(nowMillis);
    spent += ru;
    if (priority == Priority.HIGH) {
      highSpent += ru;
    }
  }

  /** Charges background work, which takes a tenth of each later second until it is paid for. */
  public synchronized void defer(long nowMillis, double ru) {
    advanceTo(nowMillis);
    deferred += ru;
  }

  private double allowance() {
    return allowanceWith(banked);
  }

  private double allowanceWith(double bank) {
    return rate + Math.min(bank, Math.max(0, BURST_RU - rate));
  }

  private long secondsUntilSolvent() {
    double debt = spent;
    double bank = banked;
    long seconds = 0;
    while (allowanceWith(bank) > rate && debt >= allowanceWith(bank)) {
      double allowance = allowanceWith(bank);
      debt -= allowance;
      bank -= allowance - rate;
      seconds++;
    }
    if (debt >= allowanceWith(bank)) {
      seconds += (long) (debt / rate);
    }
    return Math.max(1, seconds);
  }

  private void advanceTo(long nowMillis) {
    long now = Math.floorDiv(nowMillis, SECOND_MILLIS);
    long elapsed = now - second;
    // One second back is a thread that read the clock just before another; more is a clock reset.
    if (elapsed == 0 || elapsed == -1) {
      return;
    }
    second = now;
    highExpected = elapsed != 1 ? 0 : highRefused ? Double.MAX_VALUE : highSpent;
    highSpent = 0;
    highRefused = false;
    settle(Math.max(1, elapsed));
    payDeferred(Math.max(1, elapsed));
  }

  private void payDeferred(long seconds) {
    double share = DEFERRED_SHARE * rate;
    deferred = Math.max(0, deferred - (seconds - 1) * share);
    double due = Math.min(deferred, share);
    // It never takes the last of a second, so a retry time stays true.
    if (spent + due < allowance()) {
      spent += due;
      deferred -= due;
    }
  }

  private void settle(long seconds) {
    long left = seconds;
    for (; left > 0 && spent > rate && allowance() > rate; left--) {
      double paid = Math.min(spent, allowance());
      spent -= paid;
      banked -= paid - rate;
    }
    double unused = left * rate - spent;
    spent = Math.max(0, -unused);
    if (burst && rate < BURST_RU && unused > 0) {
      banked = Math.min(banked + unused, BURST_BANK_SECONDS * rate);
    }
  }
}
