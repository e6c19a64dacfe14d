package io.orrery.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.orrery.http.HttpTransport;
import java.io.IOException;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Tells TLS from plain HTTP by a connection's first byte, so that both share one port. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do once a connection closes.
final class ProtocolDetector extends ByteToMessageDecoder {
  private static final byte TLS_HANDSHAKE = 0x16;

  private final Certificates certificates;
  private final HttpTransport http;
  private boolean awaitingCertificate;

  ProtocolDetector(Certificates certificates, HttpTransport http) {
    this.certificates = certificates;
    this.http = http;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.getByte(in.readerIndex()) != TLS_HANDSHAKE) {
      handOver(context, false);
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
      context.pipeline().addLast(tls.newHandler(context.alloc()));
      handOver(context, true);
      context.channel().config().setAutoRead(true);
    }
  }

  /** Removing this handler passes the bytes read so far on to the new ones. */
  private void handOver(ChannelHandlerContext context, boolean tls) {
    http.install(context.pipeline(), tls);
    context.pipeline().addLast(new CloseOnError()).remove(this);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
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
