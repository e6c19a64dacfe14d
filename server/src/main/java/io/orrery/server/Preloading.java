package io.orrery.server;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.DefaultChannelId;
import io.netty.channel.epoll.Epoll;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.store.RocksLibrary;
import java.util.concurrent.CompletableFuture;

/** Loads the server's slowest libraries on another core, while its command line is being parsed. */
public final class Preloading {
  private static volatile CompletableFuture<Void> loading = CompletableFuture.completedFuture(null);

  private Preloading() {}

  public static void start() {
    loading =
        CompletableFuture.runAsync(
            Preloading::load, work -> ThreadPool.daemons("preload").newThread(work).start());
  }

  private static void load() {
    RocksLibrary.load();
    Epoll.isAvailable();
    DefaultChannelId.newInstance();
    ByteBufAllocator.DEFAULT.ioBuffer().release();
  }

  /**
   * Two threads that initialize the same classes can deadlock. A failure shows again on first use.
   */
  public static void await() {
    loading.exceptionally(failure -> null).join();
  }
}
