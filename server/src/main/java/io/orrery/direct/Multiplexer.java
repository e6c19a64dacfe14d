package io.orrery.direct;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.direct.FrameDecoder.Message;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.transport.ConnectionWatch;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Serves a connection's requests side by side. It stops reading while too many are under way or the
 * client is not taking its answers, so a connection's memory is bounded.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection.
final class Multiplexer extends SimpleChannelInboundHandler<Message> {
  /** The SDKs open another connection at 30. */
  private static final int MAX_UNDER_WAY = 128;

  private final Service service;
  private final Request.Origin origin;
  private final Nudger nudger;
  private final Queue<Message> waiting = new ArrayDeque<>();
  private String userAgent = "";
  private boolean needsNudges;
  private int underWay;
  private boolean draining;

  Multiplexer(Service service, Request.Origin origin, Nudger nudger) {
    this.service = service;
    this.origin = origin;
    this.nudger = nudger;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, Message message) {
    if (needsNudges) {
      nudger.heardFrom(context);
    }
    waiting.add(message);
    ConnectionWatch.of(context).queued(message.payload().length);
    serveWaiting(context);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    serveWaiting(context);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event == ConnectionWatch.Event.DRAIN) {
      draining = true;
      serveWaiting(context);
    }
  }

  private void serveWaiting(ChannelHandlerContext context) {
    while (underWay < MAX_UNDER_WAY && !waiting.isEmpty() && context.channel().isWritable()) {
      Message next = waiting.remove();
      ConnectionWatch.of(context).dequeued(next.payload().length);
      serve(context, next);
    }
    context.channel().config().setAutoRead(waiting.isEmpty());
    boolean idle = underWay == 0 && waiting.isEmpty();
    if (idle && draining) {
      context.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    } else if (idle && needsNudges) {
      nudger.answered(context);
    }
  }

  private void serve(ChannelHandlerContext context, Message message) {
    RequestFrame frame = message.frame();
    if (frame.opensConnection()) {
      userAgent = frame.userAgent();
      needsNudges = Nudger.isNeededBy(userAgent);
      context.writeAndFlush(ResponseFrames.welcome(context.alloc(), frame), context.voidPromise());
      return;
    }
    CompletableFuture<Response> answer = answer(message);
    if (answer.isDone()) {
      send(context, frame, answer.join());
      return;
    }
    underWay++;
    answer
        .thenAcceptAsync(
            response -> {
              underWay--;
              send(context, frame, response);
              serveWaiting(context);
            },
            context.executor())
        .exceptionally(
            failure -> {
              context.close();
              return null;
            });
  }

  private CompletableFuture<Response> answer(Message message) {
    try {
      if (message.refusal() != null) {
        throw message.refusal();
      }
      if (draining) {
        throw Failure.UNAVAILABLE.because("The server is stopping, and did not run the request.");
      }
      return service.serve(message.frame().toRequest(message.payload(), origin, userAgent));
    } catch (RequestException refusal) {
      return CompletableFuture.completedFuture(Response.error(refusal));
    }
  }

  private static void send(ChannelHandlerContext context, RequestFrame frame, Response response) {
    context.writeAndFlush(
        ResponseFrames.answer(context.alloc(), frame, response), context.voidPromise());
  }
}
