package io.orrery.transport;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counts the bytes that one connection holds, and closes it if it holds them for too long. It
 * stands first in the pipeline, and its transport tells it what became of the bytes that it passed
 * on. Only its event loop uses it, apart from {@link #evict}.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do once a connection closes.
public final class ConnectionWatch extends ChannelDuplexHandler {
  /** A body up to this size needs no {@link #reserve}, and so is never refused for lack of room. */
  public static final int SMALL_BODY_BYTES = 64 * 1024;

  /** How long a request may take to arrive, and an answer to leave. */
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private static final int QUEUED_REQUEST_BYTES = 1024;

  /** What a transport is told. */
  public enum Event {
    /** Start no more requests, and close when those under way have been answered. */
    DRAIN
  }

  private final Connections all;
  private @Nullable ChannelHandlerContext context;
  private @Nullable Future<?> timeout;
  private long ticket;
  private boolean hadRequest;
  private long unparsedBytes;
  private long reservedBytes;
  private long queuedBytes;
  private long unsentBytes;

  /** The unparsed, queued and unsent bytes, as last reported. */
  private volatile long bufferedBytes;

  ConnectionWatch(Connections all) {
    this.all = all;
  }

  public static ConnectionWatch of(ChannelHandlerContext any) {
    return requireNonNull(any.pipeline().get(ConnectionWatch.class));
  }

  /** Asks for room for the body that is arriving, in all. If there is none, it must be dropped. */
  public boolean reserve(long bytes) {
    discard();
    boolean granted = requireNonNull(context).channel().isOpen() && all.arriving().tryTake(bytes);
    reservedBytes = granted ? bytes : 0;
    return granted;
  }

  /** Nothing that has arrived so far is held any longer. */
  public void discard() {
    unparsedBytes = 0;
    if (reservedBytes > 0) {
      all.arriving().giveBack(reservedBytes);
      reservedBytes = 0;
    }
  }

  /** A whole request has arrived, and been passed on. */
  public void received() {
    hadRequest = true;
    discard();
    if (unsentBytes == 0) {
      stopClock();
    }
  }

  /** A whole request starts to wait behind the connection's others. */
  public void queued(int bodyBytes) {
    queuedBytes += QUEUED_REQUEST_BYTES + bodyBytes;
  }

  public void dequeued(int bodyBytes) {
    queuedBytes -= QUEUED_REQUEST_BYTES + bodyBytes;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext own) {
    context = own;
  }

  @Override
  public void channelRead(ChannelHandlerContext own, Object bytes) {
    unparsedBytes += ((ByteBuf) bytes).readableBytes();
    own.fireChannelRead(bytes);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext own) {
    own.fireChannelReadComplete();
    report(own);
  }

  @Override
  public void flush(ChannelHandlerContext own) {
    own.flush();
    report(own);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext own) {
    // A large answer also passes through this state on its way to a client that keeps up.
    if (own.channel().isWritable()) {
      report(own);
    }
    own.fireChannelWritabilityChanged();
  }

  @Override
  public void channelInactive(ChannelHandlerContext own) {
    own.fireChannelInactive();
    report(own);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext own, Object event) {
    if (event == Event.DRAIN && !hadRequest) {
      own.close();
    } else {
      own.fireUserEventTriggered(event);
    }
  }

  private void report(ChannelHandlerContext own) {
    if (!own.channel().isOpen()) {
      discard();
    }
    long unsent = unsentBytes(own.channel());
    long buffered = own.channel().isOpen() ? unsent + unparsedBytes + queuedBytes : 0;
    boolean idle = buffered + reservedBytes == 0;
    if (idle || unsent < unsentBytes) {
      stopClock();
    }
    unsentBytes = unsent;
    if (!idle && timeout == null) {
      ticket = all.enqueue(this);
      timeout = own.executor().schedule(() -> expire(own), PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }
    long change = buffered - bufferedBytes;
    if (change != 0) {
      bufferedBytes = buffered;
      all.addBuffered(change);
    }
  }

  /** Netty tells this only as a distance from one of its two marks. */
  private static long unsentBytes(Channel channel) {
    if (!channel.isOpen()) {
      return 0;
    }
    return channel.isWritable()
        ? channel.config().getWriteBufferHighWaterMark() + 1 - channel.bytesBeforeUnwritable()
        : channel.config().getWriteBufferLowWaterMark() - 1 + channel.bytesBeforeWritable();
  }

  private void stopClock() {
    if (timeout != null) {
      timeout.cancel(false);
      timeout = null;
      all.dequeue(ticket);
    }
  }

  /** The end of an answer can leave without an event, so the count is brought up to date first. */
  private void expire(ChannelHandlerContext own) {
    long expired = ticket;
    report(own);
    if (timeout != null && ticket == expired) {
      close(own);
    }
  }

  /** Closes the connection if that frees any buffered bytes, and says how many. */
  long evict() {
    long bytes = bufferedBytes;
    ChannelHandlerContext own = requireNonNull(context);
    if (bytes > 0 && own.executor().inEventLoop()) {
      closeIfBuffering(own);
    } else if (bytes > 0) {
      own.executor().execute(() -> closeIfBuffering(own));
    }
    return bytes;
  }

  private void closeIfBuffering(ChannelHandlerContext own) {
    if (unparsedBytes + queuedBytes + unsentBytes(own.channel()) > 0) {
      close(own);
    } else {
      report(own);
    }
  }

  /** From here, and not from the pipeline's end, where TLS would first wait to send its goodbye. */
  private void close(ChannelHandlerContext own) {
    own.close();
    report(own);
  }
}
