package io.orrery.direct;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.ssl.SslHandler;
import io.orrery.api.call.Request;
import io.orrery.api.call.Service;

/** Speaks RNTBD on a connection. */
public final class DirectTransport {
  /** How many bytes {@link #recognises} needs. */
  public static final int TELLTALE_BYTES = Integer.BYTES;

  private static final int MAX_ANSWERS_PER_FLUSH = 64;

  /** Only the account and addresses tell a client where to connect, and HTTP carries both. */
  private static final Request.Origin ORIGIN = new Request.Origin(true, "");

  private final Service service;
  private final Nudger nudger = new Nudger();

  public DirectTransport(Service service) {
    this.service = service;
  }

  /** The first frame's length ends in a zero byte, where HTTP has a letter or a space. */
  public static boolean recognises(ByteBuf firstBytes) {
    return firstBytes.getByte(firstBytes.readerIndex() + TELLTALE_BYTES - 1) == 0;
  }

  public void install(ChannelPipeline pipeline) {
    // The Java SDK overwrites an answer with the next if one TLS record holds both. So answers
    // that are ready together, as writes that shared a sync are, share only their flush.
    SslHandler tls = pipeline.get(SslHandler.class);
    if (tls != null) {
      tls.setWrapDataSize(0);
    }
    pipeline.addLast(
        new FlushConsolidationHandler(MAX_ANSWERS_PER_FLUSH, true),
        new FrameDecoder(),
        new Multiplexer(service, ORIGIN, nudger));
  }
}
