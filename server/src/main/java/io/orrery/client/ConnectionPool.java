package io.orrery.client;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.pool.AbstractChannelPoolHandler;
import io.netty.channel.pool.FixedChannelPool;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The connections to one server, opened as they are needed, and the thread that serves them. */
@SuppressWarnings("FutureReturnValueIgnored") // Outcomes reach the caller through its own future.
final class ConnectionPool implements AutoCloseable {
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
  private static final int MAX_HEADER_BYTES = 1 << 20;
  private static final int MAX_BODY_BYTES = 256 << 20;

  private final ClientSettings settings;
  private final @Nullable SslContext tls;
  private final EventLoopGroup loop;
  private final FixedChannelPool channels;

  ConnectionPool(ClientSettings settings) {
    this.settings = settings;
    var address = new InetSocketAddress(settings.endpoint().getHost(), settings.port());
    if (address.isUnresolved()) {
      throw new ClientException("The host " + address.getHostString() + " is unknown.", null);
    }
    tls = settings.isTls() ? tlsFor(address) : null;
    var threads = new DefaultThreadFactory("orrery-client", true);
    loop = new MultiThreadIoEventLoopGroup(1, threads, NioIoHandler.newFactory());
    Bootstrap bootstrap =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
            .remoteAddress(address);
    channels = new FixedChannelPool(bootstrap, new Pipeline(), settings.connections());
  }

  /** Traffic on loopback never leaves the machine, so a self-signed certificate will do there. */
  private static SslContext tlsFor(InetSocketAddress address) {
    SslContextBuilder builder = SslContextBuilder.forClient();
    if (address.getAddress().isLoopbackAddress()) {
      builder.trustManager(InsecureTrustManagerFactory.INSTANCE);
      builder.endpointIdentificationAlgorithm(null);
    }
    try {
      return builder.build();
    } catch (SSLException e) {
      throw new ClientException("Cannot set up TLS: " + e.getMessage(), e);
    }
  }

  /** Sends a request, which is built only when a connection is free, so that its date is fresh. */
  CompletableFuture<Reply> exchange(Supplier<FullHttpRequest> request) {
    var reply = new CompletableFuture<Reply>();
    Future<Channel> acquired = channels.acquire();
    acquired.addListener(
        unused -> {
          if (acquired.isSuccess()) {
            exchangeOn(acquired.getNow(), request, reply);
          } else {
            reply.completeExceptionally(unreachable(acquired.cause()));
          }
        });
    return reply;
  }

  private void exchangeOn(
      Channel channel, Supplier<FullHttpRequest> request, CompletableFuture<Reply> reply) {
    channel
        .pipeline()
        .get(Connection.class)
        .exchange(request)
        .whenComplete(
            (answer, failure) -> {
              channels.release(channel);
              if (failure == null) {
                reply.complete(answer);
              } else {
                reply.completeExceptionally(failure);
              }
            });
  }

  private ClientException unreachable(Throwable cause) {
    return new ClientException(
        "Nothing answers at "
            + settings.endpoint()
            + ". Start a server with 'orrery serve', or name another with --endpoint.",
        cause);
  }

  /** Runs tasks on the network thread after a delay. */
  Executor after(Duration delay) {
    return task -> loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(1, TimeUnit.SECONDS);
  }

  private final class Pipeline extends AbstractChannelPoolHandler {
    @Override
    public void channelCreated(Channel channel) {
      if (tls != null) {
        String host = settings.endpoint().getHost();
        channel.pipeline().addLast(tls.newHandler(channel.alloc(), host, settings.port()));
      }
      var limits =
          new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES).setMaxChunkSize(1 << 20);
      channel
          .pipeline()
          .addLast(
              new HttpClientCodec(limits, false, false),
              new HttpObjectAggregator(MAX_BODY_BYTES),
              new Connection(channel, settings));
    }
  }
}
