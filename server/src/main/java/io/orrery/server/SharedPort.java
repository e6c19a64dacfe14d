package io.orrery.server;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.orrery.model.HeapShares;
import io.orrery.transport.Connections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A port that the server listens on, for any protocol, and the event loops that serve it. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do once a connection closes.
final class SharedPort implements AutoCloseable {
  /** Within the ten seconds after which Docker kills a process. */
  private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(6);

  private final Connections connections =
      new Connections(HeapShares.CONNECTIONS, HeapShares.BUFFERED_BYTES, HeapShares.ARRIVING_BYTES);
  private final EventLoopGroup loops;
  private final Channel listener;

  /**
   * Starts to listen.
   *
   * @param firstHandler gives each new connection its first handler
   */
  SharedPort(InetSocketAddress address, Supplier<ChannelHandler> firstHandler) {
    // The other half of the cores is for committing, indexing, queries and, as a rule, the client.
    // One loop alone would leave a part of a second core idle.
    int threads = Math.max(2, Runtime.getRuntime().availableProcessors() / 2);
    boolean epoll = Epoll.isAvailable();
    loops =
        new MultiThreadIoEventLoopGroup(
            threads,
            new DefaultThreadFactory("orrery-io", true),
            epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel connection) {
                    if (connections.admit(connection)) {
                      connection.pipeline().addLast(firstHandler.get());
                    } else {
                      connection.close();
                    }
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    listener = bound.channel();
    if (!bound.isSuccess()) {
      close();
      throw new UncheckedIOException(
          new IOException(
              "Cannot listen on %s (%s). Choose another port or --host."
                  .formatted(NetUtil.toSocketAddressString(address), bound.cause().getMessage()),
              bound.cause()));
    }
  }

  int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** Stops listening, and answers the requests under way. */
  @Override
  public void close() {
    if (listener.isActive()) {
      listener.close().awaitUninterruptibly();
      connections.drain(DRAIN_PATIENCE);
    }
    loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
