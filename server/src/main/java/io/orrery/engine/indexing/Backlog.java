package io.orrery.engine.indexing;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Counts the transactions that an index has yet to take in, and holds writers back at a limit. */
final class Backlog {
  /** About half a second of indexing. */
  private static final long LIMIT = 12_000;

  private long waiting;
  private boolean brakes;
  private @Nullable CompletableFuture<Void> room;

  /** Counts one more, and returns what its writer must wait for, if anything. */
  synchronized @Nullable CompletableFuture<Void> add() {
    if (++waiting > LIMIT && brakes && room == null) {
      room = new CompletableFuture<>();
    }
    return room;
  }

  synchronized long size() {
    return waiting;
  }

  void remove(long transactions) {
    synchronized (this) {
      waiting -= transactions;
    }
    releaseIfRoom();
  }

  /** Writers are not held back while an index is being built: that can take minutes. */
  void setBrakes(boolean on) {
    synchronized (this) {
      brakes = on;
    }
    releaseIfRoom();
  }

  private void releaseIfRoom() {
    CompletableFuture<Void> released = null;
    synchronized (this) {
      if (waiting <= LIMIT || !brakes) {
        released = room;
        room = null;
      }
    }
    if (released != null) {
      released.complete(null);
    }
  }
}
