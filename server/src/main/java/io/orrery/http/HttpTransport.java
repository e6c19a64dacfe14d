package io.orrery.http;

import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerExpectContinueHandler;
import io.orrery.api.call.Service;

/** Speaks HTTP/1.1 on a connection. */
public final class HttpTransport {
  private static final int MAX_REQUEST_LINE_BYTES = 16 * 1024;
  private static final int MAX_HEADER_BYTES = 128 * 1024;
  private static final int MAX_CHUNK_BYTES = 256 * 1024;

  /** Netty's own limit fails the connection, where {@link Responder} only stops reading it. */
  private static final int ANY_PIPELINE_DEPTH = Integer.MAX_VALUE;

  private final Service service;

  public HttpTransport(Service service) {
    this.service = service;
  }

  public void install(ChannelPipeline pipeline, boolean tls) {
    var limits =
        new HttpDecoderConfig()
            .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
            .setMaxHeaderSize(MAX_HEADER_BYTES)
            .setHeadersFactory(new FewHeaders())
            .setTrailersFactory(new FewHeaders())
            .setMaxChunkSize(MAX_CHUNK_BYTES);
    pipeline.addLast(
        new HttpServerCodec(limits, ANY_PIPELINE_DEPTH),
        new HttpServerExpectContinueHandler(),
        new RequestAssembler(tls),
        new Responder(service));
  }
}
