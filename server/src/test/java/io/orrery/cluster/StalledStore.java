package io.orrery.cluster;

import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import java.util.concurrent.CompletableFuture;

/** One node's way to a shared store, whose writes a test can hold up as a pause would. */
final class StalledStore implements Store {
  private final Store shared;
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

  StalledStore(Store shared) {
    this.shared = shared;
  }

  void stall() {
    gate = new CompletableFuture<>();
  }

  void resume() {
    gate.complete(null);
  }

  @Override
  public void write(Batch batch) {
    gate.join();
    shared.write(batch);
  }

  @Override
  public byte[] get(byte[] key) {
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

  @Override
  public void close() {}
}
