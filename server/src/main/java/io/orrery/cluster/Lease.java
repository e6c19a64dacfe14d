package io.orrery.cluster;

import io.orrery.model.JsonRecords;
import io.orrery.store.Batch;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This node's hold on one lease in the store. Any node may take a lease at any time; doing so
 * raises its epoch, which fails every commit that expects the former value.
 */
final class Lease {
  /** How long a taker leaves a new holder in peace, so that two of them both get work done. */
  private static final long KEEP_MILLIS = 1_500;

  private static final Duration POLL = Duration.ofMillis(25);

  /** A hold not looked at for this long is read again, which is cheaper than a failed commit. */
  private static final long TRUST_NANOS = Duration.ofMillis(100).toNanos();

  private final byte[] key;
  private final FencedStore store;
  private final int holder;
  private volatile @Nullable Hold hold;

  /**
   * What the store holds.
   *
   * @param nonce tells holds apart even if the record is deleted and its epochs start again
   */
  record Terms(long epoch, int holder, long nonce, long takenMillis) {}

  private record Hold(byte[] value, FencedStore.Failures failures, long checkedNanos) {}

  Lease(byte[] key, FencedStore store, int holder) {
    this.key = key;
    this.store = store;
    this.holder = holder;
  }

  /** The value for a commit to expect, unless this node is known not to hold the lease. */
  Optional<byte[]> held() {
    Hold last = hold;
    // A commit in doubt may yet land. Taking the lease anew waits for it, or fences it out.
    return last == null || last.failures().inDoubt() != store.failures().inDoubt()
        ? Optional.empty()
        : Optional.of(last.value());
  }

  /** As {@link #held}, after asking the store. */
  Optional<byte[]> verified() {
    Hold last = hold;
    if (last == null) {
      return Optional.empty();
    }
    FencedStore.Failures failures = store.failures();
    Optional<byte[]> value = held().filter(own -> Arrays.equals(own, store.get(key)));
    synchronized (this) {
      if (Objects.equals(hold, last)) {
        hold = value.map(own -> new Hold(own, failures, System.nanoTime())).orElse(null);
      }
    }
    return value;
  }

  /**
   * Takes the lease unless it is held already, and returns the value for a commit to expect.
   *
   * @param condition adds what else must be true for it to be taken
   * @param whenTaken runs before any thread can use a new hold
   */
  byte[] take(Consumer<Batch> condition, Runnable whenTaken) {
    return trusted()
        .orElseGet(
            () -> {
              synchronized (this) {
                return trusted().or(this::verified).orElseGet(() -> takeAnew(condition, whenTaken));
              }
            });
  }

  private Optional<byte[]> trusted() {
    return Optional.ofNullable(hold)
        .filter(last -> last.failures().equals(store.failures()))
        .filter(last -> System.nanoTime() - last.checkedNanos() < TRUST_NANOS)
        .map(Hold::value);
  }

  private byte[] takeAnew(Consumer<Batch> condition, Runnable whenTaken) {
    FencedStore.Failures failures = store.failures();
    byte[] former = afterItsTurn();
    long epoch = former == null ? 1 : JsonRecords.parse(former, Terms.class).epoch() + 1;
    long nonce = ThreadLocalRandom.current().nextLong();
    byte[] value = JsonRecords.toBytes(new Terms(epoch, holder, nonce, System.currentTimeMillis()));
    Batch batch = new Batch().expect(key, former).put(key, value);
    condition.accept(batch);
    store.write(batch);
    whenTaken.run();
    hold = new Hold(value, failures, System.nanoTime());
    return value;
  }

  private byte @Nullable [] afterItsTurn() {
    long patience = System.currentTimeMillis() + KEEP_MILLIS;
    while (true) {
      byte[] stored = store.get(key);
      Terms terms = stored == null ? null : JsonRecords.parse(stored, Terms.class);
      if (terms == null
          || terms.holder() == holder
          || System.currentTimeMillis() > Math.min(patience, terms.takenMillis() + KEEP_MILLIS)) {
        return stored;
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  synchronized void drop() {
    hold = null;
  }
}
