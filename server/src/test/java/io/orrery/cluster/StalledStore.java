package io.orrery.cluster;

import io.orrery.store.Batch;
import io.orrery.store.Store;
import io.orrery.testing.ForwardingStore;
import java.util.concurrent.CompletableFuture;

/** One node's way to a shared store, whose writes a test can hold up as a pause would. */
final class StalledStore extends ForwardingStore {
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

  StalledStore(Store shared) {
    super(shared);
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
    super.write(batch);
  }

  @Override
  public void close() {}
}
