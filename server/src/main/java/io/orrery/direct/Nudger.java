package io.orrery.direct;

import io.netty.channel.ChannelHandlerContext;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Wakes a Java SDK that has fallen asleep on a request.
 *
 * <p>That SDK wakes a connection's thread, and only then queues the request, without waking it
 * again. With few cores the thread often gets in between, and the request then waits for a timer
 * that ticks every 100 ms. Any arriving bytes also wake it. So when a connection falls silent, this
 * sends a few answers to no request, at doubling intervals, and the SDK drops them. It holds them
 * back while other connections are busy, since their answers wake the same few threads.
 */
final class Nudger {
  private static final String JAVA_SDK = "azsdk-java-cosmos";
  private static final long FIRST_DELAY_MICROS = 400;

  /** By then the SDK's own timer does as well. */
  private static final long LAST_DELAY_MICROS = 32_000;

  private final ChannelHandlerContext context;
  private final AtomicLong lastRequestNanos;
  private final boolean needed;
  private @Nullable Future<?> next;

  /**
   * Makes one connection's nudger.
   *
   * @param lastRequestNanos shared by all connections
   */
  Nudger(ChannelHandlerContext context, String userAgent, AtomicLong lastRequestNanos) {
    this.lastRequestNanos = lastRequestNanos;
    this.context = context;
    this.needed = userAgent.contains(JAVA_SDK);
  }

  /** The client has had all its answers. */
  void start() {
    if (needed && next == null) {
      nudgeAfter(FIRST_DELAY_MICROS);
    }
  }

  /** The client has been heard from. */
  void stop() {
    lastRequestNanos.setOpaque(now());
    if (next != null) {
      next.cancel(false);
      next = null;
    }
  }

  private void nudgeAfter(long micros) {
    next = context.executor().schedule(() -> nudge(micros), micros, TimeUnit.MICROSECONDS);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection.
  private void nudge(long waitedMicros) {
    long silentMicros = TimeUnit.NANOSECONDS.toMicros(now() - lastRequestNanos.getOpaque());
    if (silentMicros >= FIRST_DELAY_MICROS && context.channel().isWritable()) {
      context.writeAndFlush(ResponseFrames.unasked(context.alloc()), context.voidPromise());
    }
    if (waitedMicros < LAST_DELAY_MICROS) {
      nudgeAfter(2 * waitedMicros);
    }
  }

  private long now() {
    return context.executor().ticker().nanoTime();
  }
}
