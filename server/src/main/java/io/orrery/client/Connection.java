package io.orrery.client;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.concurrent.Future;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One keep-alive connection, which carries a request at a time. Used on its event loop only. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a channel to close.
final class Connection extends SimpleChannelInboundHandler<FullHttpResponse> {
  private static final Map<String, Header> HEADERS_BY_NAME =
      Arrays.stream(Header.values()).collect(Collectors.toMap(Header::wireName, header -> header));

  private record Awaited(CompletableFuture<Reply> reply, Future<?> timeout) {}

  private final Channel channel;
  private final ClientSettings settings;
  private boolean isOrrery;
  private @Nullable Awaited awaited;

  Connection(Channel channel, ClientSettings settings) {
    this.channel = channel;
    this.settings = settings;
  }

  /** Sends a request, once an unsigned one has shown that the server is Orrery. */
  CompletableFuture<Reply> exchange(Supplier<FullHttpRequest> request) {
    if (isOrrery) {
      return write(request);
    }
    return write(Connection::probe).thenCompose(unused -> write(request));
  }

  private static FullHttpRequest probe() {
    return new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/_orrery/health");
  }

  private CompletableFuture<Reply> write(Supplier<FullHttpRequest> source) {
    FullHttpRequest request;
    try {
      request = source.get();
    } catch (IllegalArgumentException unfitHeader) {
      return CompletableFuture.failedFuture(unfitHeader);
    }
    request.headers().set(HttpHeaderNames.HOST, settings.endpoint().getRawAuthority());
    long millis = settings.timeout().toMillis();
    var reply = new CompletableFuture<Reply>();
    awaited =
        new Awaited(
            reply, channel.eventLoop().schedule(this::timeOut, millis, TimeUnit.MILLISECONDS));
    channel.writeAndFlush(request).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    return reply;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
    isOrrery = response.headers().get(HttpHeaderNames.SERVER, "").startsWith("Orrery/");
    if (!isOrrery) {
      fail("is not Orrery, and this client talks to no other", null);
      return;
    }
    if (response.decoderResult().isFailure()) {
      fail("broke off its answer", response.decoderResult().cause());
      return;
    }
    if (!HttpUtil.isKeepAlive(response)) {
      // Closing reports the channel inactive later, by when the reply has been handed over.
      channel.close();
    }
    CompletableFuture<Reply> reply = takeAwaited();
    if (reply != null) {
      reply.complete(toReply(response));
    }
  }

  private static Reply toReply(FullHttpResponse response) {
    var headers = new Headers();
    for (Map.Entry<String, String> entry : response.headers()) {
      Header header = HEADERS_BY_NAME.get(entry.getKey().toLowerCase(Locale.ROOT));
      if (header != null) {
        headers.set(header, entry.getValue());
      }
    }
    return new Reply(response.status().code(), headers, ByteBufUtil.getBytes(response.content()));
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    fail("closed the connection without answering", null);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    Throwable reason = cause.getCause() == null ? cause : cause.getCause();
    String detail = reason.getMessage() == null ? "connection closed" : reason.getMessage();
    fail("did not answer (" + detail + ")", cause);
  }

  private void timeOut() {
    fail("did not answer within " + settings.timeout().toSeconds() + " s", null);
  }

  private void fail(String whatTheServerDid, @Nullable Throwable cause) {
    CompletableFuture<Reply> reply = takeAwaited();
    channel.close();
    if (reply != null) {
      String message = "The server at " + settings.endpoint() + " " + whatTheServerDid + ".";
      reply.completeExceptionally(new ClientException(message, cause));
    }
  }

  private @Nullable CompletableFuture<Reply> takeAwaited() {
    Awaited taken = awaited;
    if (taken == null) {
      return null;
    }
    awaited = null;
    taken.timeout().cancel(false);
    return taken.reply();
  }
}
