package io.orrery.cluster;

import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import io.orrery.store.StoreConflict;
import org.jspecify.annotations.Nullable;

/** The shared store, watched for the failures after which a node must not trust its leases. */
final class FencedStore implements Store {
  private final Store shared;
  private volatile Failures failures = new Failures(0, 0);

  /**
   * How many writes have failed.
   *
   * @param fenced those that met another node's lease, and stored nothing
   * @param inDoubt those that may have been stored, or may yet be
   */
  record Failures(long fenced, long inDoubt) {}

  FencedStore(Store shared) {
    this.shared = shared;
  }

  static RequestException ownerChanged() {
    return Failure.OWNER_CHANGED.because(
        "Another node of the cluster has taken over. Nothing was changed. Retry.");
  }

  Failures failures() {
    return failures;
  }

  @Override
  public void write(Batch batch) {
    try {
      shared.write(batch);
    } catch (StoreConflict fenced) {
      count(1, 0);
      throw ownerChanged();
    } catch (RuntimeException e) {
      count(0, 1);
      throw e;
    }
  }

  private synchronized void count(int fenced, int inDoubt) {
    failures = new Failures(failures.fenced() + fenced, failures.inDoubt() + inDoubt);
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return shared.get(key);
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    return shared.scan(from, to);
  }

  @Override
  public Snapshot snapshot() {
    return shared.snapshot();
  }

  /** The shared store belongs to whoever opened it. */
  @Override
  public void close() {}
}
