package io.orrery.engine.threads;

import com.google.common.util.concurrent.Uninterruptibles;
import io.orrery.model.Failure;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Named threads with a bounded queue. Work beyond the bound is refused with a 503. */
public final class ThreadPool implements Executor, AutoCloseable {
  private static final int MAX_QUEUED = 10_000;

  private final ThreadPoolExecutor threads;

  public ThreadPool(String name, int size) {

    threads =
        new ThreadPoolExecutor(
            size, size, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(MAX_QUEUED), daemons(name));
    threads.allowCoreThreadTimeOut(true);
  }

  public static ThreadFactory daemons(String name) {
    var count = new AtomicInteger();
    return task -> {
      var thread = new Thread(task, "orrery-" + name + "-" + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }

  @Override
  public void execute(Runnable task) {
    try {
      threads.execute(task);
    } catch (RejectedExecutionException e) {
      throw Failure.UNAVAILABLE.because("The server is overloaded or stopping. Retry shortly.");
    }
  }

  @Override
  public void close() {
    finish(threads);
  }

  /** Finishes the queued work. It may be using the store, which must not close under it. */
  public static void finish(ExecutorService threads) {
    threads.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
  }
}
