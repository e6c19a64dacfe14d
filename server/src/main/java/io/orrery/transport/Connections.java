package io.orrery.transport;

import io.netty.channel.Channel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The open connections of one port, and the memory that they hold together.
 *
 * <p>A large body that finds no room is refused. Half a head, or an answer that is not being taken,
 * cannot be: when those overflow, the connection that has held its bytes longest is closed. So a
 * client that stalls loses its own connections, and others are served as before.
 */
public final class Connections {
  private final int maxOpen;
  private final long maxBufferedBytes;
  private final Allowance arriving;
  private final ChannelGroup open = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE);
  private final AtomicLong bufferedBytes = new AtomicLong();
  private final AtomicLong tickets = new AtomicLong();

  /** The connections that hold bytes, in the order in which they began to. */
  private final NavigableMap<Long, ConnectionWatch> holders = new ConcurrentSkipListMap<>();

  private volatile boolean draining;

  public Connections(int maxOpen, long maxBufferedBytes, long maxArrivingBytes) {
    this.maxOpen = maxOpen;
    this.maxBufferedBytes = maxBufferedBytes;
    this.arriving = new Allowance(maxArrivingBytes);
  }

  /** Starts to watch a new connection, and says whether it may stay open. */
  public boolean admit(Channel channel) {
    if (open.size() >= maxOpen) {
      return false;
    }
    open.add(channel);
    channel.pipeline().addFirst(new ConnectionWatch(this));
    return !draining;
  }

  /** Has each connection close once it has answered the requests under way, and waits for that. */
  public void drain(Duration patience) {
    draining = true;
    open.forEach(channel -> channel.pipeline().fireUserEventTriggered(ConnectionWatch.Event.DRAIN));
    open.newCloseFuture().awaitUninterruptibly(patience.toMillis());
  }

  Allowance arriving() {
    return arriving;
  }

  /** Puts a connection last in line to be closed, and returns its ticket. */
  long enqueue(ConnectionWatch holder) {
    long ticket = tickets.incrementAndGet();
    holders.put(ticket, holder);
    return ticket;
  }

  void dequeue(long ticket) {
    holders.remove(ticket);
  }

  void addBuffered(long bytes) {
    long excess = bufferedBytes.addAndGet(bytes) - maxBufferedBytes;
    if (bytes <= 0 || excess <= 0) {
      return;
    }
    // One that another thread has yet to close is still in line, so no more are closed than need
    // be.
    for (ConnectionWatch oldest : holders.values()) {
      excess -= oldest.evict();
      if (excess <= 0) {
        return;
      }
    }
  }
}
