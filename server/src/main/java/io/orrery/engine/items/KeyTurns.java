package io.orrery.engine.items;

import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.partition.KeyHash;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Gives the writers of each logical partition their turns, first come first served.
 *
 * <p>A key takes memory only while it is busy, and work that waits takes no thread. So a script
 * that holds its key for seconds delays that key's writers and no others.
 */
final class KeyTurns {
  private static final int MAX_WAITING = 10_000;

  /** The busy keys, with who waits for each. A queue is touched only inside the map's compute. */
  private final Map<Key, Queue<Waiter>> busy = new ConcurrentHashMap<>();

  private final Executor background;

  record Key(int container, KeyHash hash) {}

  private interface Waiter {
    /** Takes the turn, and says whether it is over. If not, its holder passes it on. */
    boolean takeTurn();
  }

  KeyTurns(Executor background) {
    this.background = background;
  }

  /** Runs work that never throws: on this thread if the key is free, or else later on another. */
  void run(Key key, Runnable work) {
    Waiter later =
        () -> {
          work.run();
          return true;
        };
    if (takeOrQueue(key, later)) {
      runAndPassOn(key, work);
    }
  }

  /** Waits for the key, and runs the work on this thread. */
  void runHere(Key key, Runnable work) {
    var turn = new CompletableFuture<Boolean>();
    Waiter wakeUp =
        () -> {
          turn.complete(true);
          return false;
        };
    if (!takeOrQueue(key, wakeUp)) {
      turn.join();
    }
    runAndPassOn(key, work);
  }

  private boolean takeOrQueue(Key key, Waiter waiter) {
    Queue<Waiter> fresh = new ArrayDeque<>(0);
    Queue<Waiter> current =
        busy.compute(key, (unused, queue) -> queue == null ? fresh : join(queue, waiter));
    return current == fresh;
  }

  private static Queue<Waiter> join(Queue<Waiter> queue, Waiter waiter) {
    if (queue.size() >= MAX_WAITING) {
      throw Failure.UNAVAILABLE.because("Too many writes wait for this key. Retry shortly.");
    }
    queue.add(waiter);
    return queue;
  }

  private void runAndPassOn(Key key, Runnable work) {
    try {
      work.run();
    } finally {
      Waiter next = nextOrFree(key);
      if (next != null) {
        serveInBackground(key, next);
      }
    }
  }

  private void serveInBackground(Key key, Waiter first) {
    try {
      background.execute(() -> serve(key, first));
    } catch (RequestException overloaded) {
      // Whoever holds the turn must pass it on, or the key would stay busy for ever.
      serve(key, first);
    }
  }

  private void serve(Key key, Waiter first) {
    Waiter waiter = first;
    while (waiter != null && waiter.takeTurn()) {
      waiter = nextOrFree(key);
    }
  }

  private @Nullable Waiter nextOrFree(Key key) {
    var next = new AtomicReference<@Nullable Waiter>();
    busy.computeIfPresent(
        key,
        (unused, queue) -> {
          next.setPlain(queue.poll());
          return next.getPlain() == null ? null : queue;
        });
    return next.getPlain();
  }
}
