package io.orrery.http;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.transport.ConnectionWatch;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Answers a connection's requests one at a time, in order, as HTTP/1.1 requires. It stops reading
 * while requests wait or the client is not taking its answers, so a connection's memory is bounded.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection.
final class Responder extends SimpleChannelInboundHandler<Exchange> {
  private static final int SMALL_ANSWER_BYTES = 4096;

  private final Service service;
  private final Queue<Exchange> waiting = new ArrayDeque<>();
  private boolean busy;
  private boolean draining;
  private boolean hasAnswered;

  Responder(Service service) {
    this.service = service;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, Exchange exchange) {
    waiting.add(exchange);
    ConnectionWatch.of(context).queued(exchange.bodyBytes());
    answerWaiting(context);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    answerWaiting(context);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event == ConnectionWatch.Event.DRAIN) {
      draining = true;
      if (!busy) {
        busy = true;
        context.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
      }
    }
  }

  private void answerWaiting(ChannelHandlerContext context) {
    while (!busy && !waiting.isEmpty() && context.channel().isWritable()) {
      busy = true;
      Exchange exchange = waiting.remove();
      ConnectionWatch.of(context).dequeued(exchange.bodyBytes());
      CompletableFuture<Response> answer = exchange.answer(service);
      if (answer.isDone() && !mayWait(answer.join())) {
        send(context, exchange, answer.join());
      } else {
        sendLater(context, exchange, answer);
      }
    }
    context.channel().config().setAutoRead(waiting.isEmpty());
  }

  /**
   * A probe such as {@code nc} stops sending after its one request, which closes the connection in
   * the same turn of the loop. And an answer counts against no share of the heap until it is sent,
   * while every connection may have one ready.
   */
  private boolean mayWait(Response response) {
    return hasAnswered && response.body().length <= SMALL_ANSWER_BYTES;
  }

  /**
   * Even an answer that is ready waits until the loop has read its other connections. Writes in a
   * row wake a client once, and waking it costs more than a point read.
   */
  private void sendLater(
      ChannelHandlerContext context, Exchange exchange, CompletableFuture<Response> answer) {
    answer
        .thenAcceptAsync(
            response -> {
              send(context, exchange, response);
              answerWaiting(context);
            },
            context.executor())
        .exceptionally(
            failure -> {
              // A loop that has stopped refuses the task, and has closed its connections.
              if (context.channel().isOpen()) {
                context.fireExceptionCaught(failure);
              }
              return null;
            });
  }

  private void send(ChannelHandlerContext context, Exchange exchange, Response response) {
    boolean keepAlive = exchange.keepAlive() && !draining;
    ChannelPromise afterwards =
        keepAlive
            ? context.voidPromise()
            : context.newPromise().addListener(ChannelFutureListener.CLOSE);
    context.writeAndFlush(HttpMessages.toHttp(response, keepAlive), afterwards);
    busy = !keepAlive;
    hasAnswered = true;
  }
}
