package io.orrery.engine;

import io.orrery.model.Failure;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Named threads with a bounded queue. Work beyond the bound is refused with a 503. */
public final class ThreadPool implements Executor, AutoCloseable {
  private static final int MAX_QUEUED = 10_000;

  private final ThreadPoolExecutor threads;

  public ThreadPool(String name, int size) {
    var count = new AtomicInteger();
    threads =
        new ThreadPoolExecutor(
            size,
            size,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(MAX_QUEUED),
            task -> {
              var thread = new Thread(task, "orrery-" + name + "-" + count.incrementAndGet());
              thread.setDaemon(true);
              return thread;
            });
    threads.allowCoreThreadTimeOut(true);
  }

  @Override
  public void execute(Runnable task) {
    try {
      threads.execute(task);
    } catch (RejectedExecutionException e) {
      throw Failure.UNAVAILABLE.because("The server is overloaded or stopping. Retry shortly.");
    }
  }

  /** Finishes the queued work. It may be using the store, which must not close under it. */
  @Override
  public void close() {
    threads.shutdown();
    try {
      threads.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
