package io.orrery.script;

import io.orrery.engine.threads.ThreadPool;
import io.orrery.model.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * The sandbox processes. There is none until a script needs one, and idle ones end. Quick scripts
 * share a few, since each new JVM must warm up; more start only while slow scripts hold all there
 * are.
 */
final class SandboxPool implements AutoCloseable {
  private static final int MAX_SANDBOXES = 8;
  private static final int ENOUGH_FOR_QUICK_SCRIPTS =
      Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
  private static final Duration SLOW = Duration.ofMillis(500);
  private static final Duration TICK = Duration.ofMillis(50);
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration IDLE_LIFE = Duration.ofMinutes(5);

  private final Set<Sandbox> all = ConcurrentHashMap.newKeySet();

  /** The most recently used comes first, so that spare ones get to be idle for long enough. */
  private final BlockingDeque<Sandbox> idle = new LinkedBlockingDeque<>();

  private final AtomicBoolean starting = new AtomicBoolean();
  private final AtomicInteger failedStarts = new AtomicInteger();
  private volatile boolean closed;

  <T> T with(Function<Sandbox, T> work) {
    Sandbox sandbox = take();
    try {
      return work.apply(sandbox);
    } finally {
      if (sandbox.isUsable()) {
        idle.addFirst(sandbox);
      } else {
        all.remove(sandbox);
      }
    }
  }

  private Sandbox take() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    int failedBefore = failedStarts.get();
    try {
      while (!closed && System.nanoTime() - deadline < 0) {
        Sandbox sandbox =
            idle.pollFirst(all.isEmpty() ? 5 : TICK.toMillis(), TimeUnit.MILLISECONDS);
        if (sandbox != null && sandbox.isUsable()) {
          return sandbox;
        }
        if (all.isEmpty() && failedStarts.get() > failedBefore) {
          throw Failure.INTERNAL.because(
              "No process for scripts can be started. The log says why.");
        }
        grow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw Failure.UNAVAILABLE.because("No process is free to run a script. Retry shortly.");
  }

  private void grow() {
    boolean wanted =
        all.size() < ENOUGH_FOR_QUICK_SCRIPTS
            || all.stream().allMatch(each -> each.hasRunFor(SLOW));
    if (wanted
        && all.size() < MAX_SANDBOXES
        && idle.isEmpty()
        && starting.compareAndSet(false, true)) {
      ThreadPool.daemons("sandbox").newThread(this::keepOne).start();
    }
  }

  /** Starts a sandbox, and watches over it for as long as it lives. */
  private void keepOne() {
    Sandbox sandbox;
    try {
      sandbox = Sandbox.start();
      all.add(sandbox);
      idle.addFirst(sandbox);
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(SandboxPool.class)
          .error("Cannot start a process for scripts: {}", e.toString());
      failedStarts.incrementAndGet();
      return;
    } finally {
      starting.set(false);
    }
    while (!closed && sandbox.isUsable() && !retire(sandbox)) {
      LockSupport.parkNanos(TICK.toNanos());
      sandbox.stopIfOverdue();
    }
    sandbox.stop();
    all.remove(sandbox);
  }

  private boolean retire(Sandbox sandbox) {
    return sandbox.idleTime().compareTo(IDLE_LIFE) > 0 && idle.remove(sandbox);
  }

  @Override
  public void close() {
    closed = true;
    all.forEach(Sandbox::stop);
  }
}
