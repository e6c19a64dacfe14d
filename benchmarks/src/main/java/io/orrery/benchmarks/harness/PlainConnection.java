package io.orrery.benchmarks.harness;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.orrery.client.Reply;
import io.orrery.model.protocol.Headers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;

/** A blocking connection. It treats every server alike, and adds next to nothing to their times. */
public final class PlainConnection implements AutoCloseable {
  private final Server server;
  private final byte[] buffer = new byte[64 * 1024];
  private final EmbeddedChannel decoder =
      new EmbeddedChannel(new HttpResponseDecoder(), new HttpObjectAggregator(Integer.MAX_VALUE));
  private Socket socket = new Socket();

  public PlainConnection(Server server) {
    this.server = server;
  }

  /** Sends requests one after another, checks the answers, and returns the time spent waiting. */
  public Duration time(List<Request> requests) throws IOException {
    Duration waited = Duration.ZERO;
    for (Request request : requests) {
      connect();
      byte[] message = Wrk.wireForm(server, request);
      long start = System.nanoTime();
      write(message);
      Reply reply = read();
      waited = waited.plusNanos(System.nanoTime() - start);
      request.check(reply);
    }
    return waited;
  }

  private void connect() throws IOException {
    if (!socket.isConnected() || socket.isClosed()) {
      socket = new Socket(InetAddress.getLoopbackAddress(), server.endpoint().getPort());
      socket.setTcpNoDelay(true);
    }
  }

  void write(byte[] message) throws IOException {
    connect();
    socket.getOutputStream().write(message);
  }

  Reply read() throws IOException {
    while (decoder.inboundMessages().isEmpty()) {
      int length = socket.getInputStream().read(buffer);
      Run.require(length >= 0, "The server closed the connection.");
      decoder.writeInbound(Unpooled.copiedBuffer(buffer, 0, length));
    }
    FullHttpResponse response = decoder.readInbound();
    byte[] body = ByteBufUtil.getBytes(response.content());
    response.release();
    if (!HttpUtil.isKeepAlive(response)) {
      socket.close();
    }
    return new Reply(response.status().code(), new Headers(), body);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
