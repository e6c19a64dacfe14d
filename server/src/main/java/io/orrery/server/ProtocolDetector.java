package io.orrery.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.orrery.direct.DirectTransport;
import io.orrery.http.HttpTransport;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Tells plain HTTP, HTTPS and Direct mode apart by their first bytes, so that they share a port.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do once a connection closes.
final class ProtocolDetector extends ByteToMessageDecoder {
  private static final byte TLS_HANDSHAKE = 0x16;

  private final Certificates certificates;
  private final HttpTransport http;
  private final DirectTransport direct;
  private boolean awaitingCertificate;

  ProtocolDetector(Certificates certificates, HttpTransport http, DirectTransport direct) {
    this.certificates = certificates;
    this.http = http;
    this.direct = direct;
  }

  /** The first handler of a port that has no other protocol. */
  static ChannelHandler plainOnly(HttpTransport http) {
    return new ChannelInboundHandlerAdapter() {
      @Override
      public void handlerAdded(ChannelHandlerContext context) {
        handOver(context, pipeline -> http.install(pipeline, false));
      }
    };
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.getByte(in.readerIndex()) != TLS_HANDSHAKE) {
      handOver(context, pipeline -> http.install(pipeline, false));
    } else if (!awaitingCertificate) {
      awaitingCertificate = true;
      context.channel().config().setAutoRead(false);
      certificates
          .context()
          .thenAcceptAsync(tls -> startTls(context, tls), context.executor())
          .exceptionally(
              unavailable -> {
                context.close();
                return null;
              });
    }
  }

  private void startTls(ChannelHandlerContext context, SslContext tls) {
    if (context.channel().isActive()) {
      context.pipeline().addLast(tls.newHandler(context.alloc()), new WithinTls()).remove(this);
      context.channel().config().setAutoRead(true);
    }
  }

  /** Removing a detector passes the bytes read so far on to the new ones. */
  private static void handOver(ChannelHandlerContext context, Consumer<ChannelPipeline> transport) {
    transport.accept(context.pipeline());
    context.pipeline().addLast(new CloseOnError()).remove(context.handler());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  /** Reads the first decrypted bytes. */
  private final class WithinTls extends ByteToMessageDecoder {
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
      if (in.readableBytes() >= DirectTransport.TELLTALE_BYTES) {
        handOver(
            context,
            DirectTransport.recognises(in)
                ? direct::install
                : pipeline -> http.install(pipeline, true));
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }
  }

  /** A dropped connection or a failed handshake is the client's affair, and is not logged. */
  private static final class CloseOnError extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      if (!(cause instanceof IOException || cause instanceof DecoderException)) {
        LoggerFactory.getLogger(ProtocolDetector.class).error("A connection failed", cause);
      }
      context.close();
    }
  }
}
