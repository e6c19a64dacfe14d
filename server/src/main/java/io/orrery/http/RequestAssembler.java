package io.orrery.http;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.orrery.model.Failure;
import io.orrery.model.HeapShares;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.transport.ConnectionWatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a request's head and body into an {@link Exchange}. A body that is too large, or finds no
 * room, is read and dropped, not cut off, because a client that is still sending would never see
 * the refusal.
 */
final class RequestAssembler extends SimpleChannelInboundHandler<HttpObject> {
  private static final byte[] NO_BODY = {};

  private final boolean tls;
  private @Nullable HttpRequest head;
  private byte[] body = NO_BODY;
  private long length;
  private boolean dropping;

  RequestAssembler(boolean tls) {
    this.tls = tls;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (message.decoderResult().isFailure()) {
      String cause = String.valueOf(message.decoderResult().cause().getMessage());
      head = null;
      ConnectionWatch.of(context).received();
      context.fireChannelRead(
          new Exchange.Refused(Failure.BAD_REQUEST.because("Malformed HTTP: %s", cause), false));
      return;
    }
    if (message instanceof HttpRequest request) {
      head = request;
      length = 0;
      dropping = false;
    }
    if (message instanceof HttpContent content) {
      append(content.content(), context);
    }
    if (message instanceof LastHttpContent && head != null) {
      Exchange exchange = finish(head, context);
      head = null;
      body = NO_BODY;
      ConnectionWatch.of(context).received();
      context.fireChannelRead(exchange);
    }
  }

  private void append(ByteBuf chunk, ChannelHandlerContext context) {
    long end = length + chunk.readableBytes();
    long room =
        end > body.length
            ? Math.min(Math.max(end, 2L * body.length), Limits.REQUEST_BYTES)
            : body.length;
    dropping =
        dropping
            || end > room
            || (end > ConnectionWatch.SMALL_BODY_BYTES
                && !ConnectionWatch.of(context).reserve(room));
    if (dropping) {
      body = NO_BODY;
      ConnectionWatch.of(context).discard();
    } else {
      if (room > body.length) {
        body = Arrays.copyOf(body, (int) room);
      }
      chunk.readBytes(body, (int) length, chunk.readableBytes());
    }
    length = end;
  }

  private Exchange finish(HttpRequest request, ChannelHandlerContext context) {
    boolean keepAlive = HttpUtil.isKeepAlive(request) && !FewHeaders.hasLongLine(request.headers());
    try {
      if (length > Limits.REQUEST_BYTES) {
        throw Failure.TOO_LARGE.because("The request is %d bytes long; the limit is 2 MB.", length);
      }
      if (dropping) {
        throw HeapShares.busy();
      }
      byte[] whole = length == body.length ? body : Arrays.copyOf(body, (int) length);
      return new Exchange.Valid(
          HttpMessages.toRequest(request, whole, tls, context.channel()), keepAlive);
    } catch (RequestException e) {
      return new Exchange.Refused(e, keepAlive);
    }
  }
}
