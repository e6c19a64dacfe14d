package io.orrery.direct;

import io.netty.channel.ChannelHandlerContext;
import io.netty.util.concurrent.EventExecutor;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Wakes a Java SDK that has fallen asleep on a request.
 *
 * <p>That SDK wakes a connection's thread, and only then queues the request, without waking it
 * again. With few cores the thread often gets in between, and the request then waits for a timer
 * that ticks every 100 ms. Any arriving bytes also wake it. So when all connections fall silent,
 * this sends a few answers to no request, at growing intervals, and the SDK drops them.
 *
 * <p>The SDK uses its connections in turn, so the first nudges go only to the one that has been
 * idle longest, and each later one to twice as many. Nudging all would slow a client that is awake.
 */
final class Nudger {
  private static final String JAVA_SDK = "azsdk-java-cosmos";
  private static final long FIRST_NANOS = TimeUnit.MICROSECONDS.toNanos(400);
  private static final double GROWTH = 1.5;

  /** A request that follows an answer this closely was not waiting for it. */
  private static final long OVERLAP_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

  /** Overlapping requests wake each other, and their sender is often too busy to be heard from. */
  private static final long FIRST_NANOS_WHEN_BUSY = TimeUnit.MILLISECONDS.toNanos(5);

  /** By then the SDK's own timer does as well. */
  private static final long LAST_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** The connections that have had all their answers, and since when. The oldest is first. */
  private final Map<ChannelHandlerContext, Long> idle = new LinkedHashMap<>();

  private long silentSinceNanos;
  private long busyUntilNanos;
  private int nudges;

  /** It is left to run out while requests come, since setting a timer is dearer than a read. */
  private @Nullable Future<?> timer;

  static boolean isNeededBy(String userAgent) {
    return userAgent.contains(JAVA_SDK);
  }

  synchronized void heardFrom(ChannelHandlerContext connection) {
    idle.remove(connection);
    long now = connection.executor().ticker().nanoTime();
    if (now - silentSinceNanos < OVERLAP_NANOS) {
      busyUntilNanos = now + LAST_NANOS;
    }
    breakSilence(connection.executor());
  }

  /** The client has had all its answers on this connection. */
  synchronized void answered(ChannelHandlerContext connection) {
    breakSilence(connection.executor());
    idle.putIfAbsent(connection, silentSinceNanos);
    if (timer == null) {
      lookAfter(nextNudgeNanos(), connection.executor());
    }
  }

  private void breakSilence(EventExecutor loop) {
    silentSinceNanos = loop.ticker().nanoTime();
    boolean isTimerLate = nudges > 0;
    nudges = 0;
    if (isTimerLate && timer != null) {
      timer.cancel(false);
      lookAfter(nextNudgeNanos(), loop);
    }
  }

  private void lookAfter(long nanos, EventExecutor loop) {
    timer = loop.schedule(() -> look(loop), nanos, TimeUnit.NANOSECONDS);
  }

  private synchronized void look(EventExecutor loop) {
    long now = loop.ticker().nanoTime();
    long silentNanos = now - silentSinceNanos;
    idle.values().removeIf(since -> now - since > LAST_NANOS);
    if (silentNanos >= nextNudgeNanos()) {
      idle.keySet().stream().limit(1L << Math.max(0, nudges - 1)).toList().forEach(Nudger::nudge);
      nudges++;
    }
    // One that was cancelled from another loop may have run all the same.
    if (timer != null) {
      timer.cancel(false);
      timer = null;
    }
    if (!idle.isEmpty()) {
      lookAfter(nextNudgeNanos() - silentNanos, loop);
    }
  }

  private long nextNudgeNanos() {
    long first = silentSinceNanos - busyUntilNanos < 0 ? FIRST_NANOS_WHEN_BUSY : FIRST_NANOS;
    return (long) (first * Math.pow(GROWTH, nudges));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection.
  private static void nudge(ChannelHandlerContext connection) {
    if (connection.channel().isWritable()) {
      connection.writeAndFlush(
          ResponseFrames.unasked(connection.alloc()), connection.voidPromise());
    }
  }
}
