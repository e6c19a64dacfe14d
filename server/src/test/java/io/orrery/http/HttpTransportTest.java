package io.orrery.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.testing.TestServer;
import io.orrery.transport.Connections;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How one HTTP connection's requests are read and answered. */
class HttpTransportTest {
  private static final String GET = "GET /%s HTTP/1.1\r\nhost: localhost\r\n\r\n";

  /** Answers at once, with as many bytes as the path says. */
  private static final Service SIZED =
      request -> {
        int bytes = Integer.parseInt(request.path().segments().get(0));
        return CompletableFuture.completedFuture(Response.of(Response.OK, new byte[bytes]));
      };

  @Test
  void aDeepPipelineOfSmallAndLargeAnswersIsAnsweredInOrder() {
    List<Integer> sizes = IntStream.range(0, 300).mapToObj(n -> n % 3 * 5000 + n).toList();
    EmbeddedChannel channel = connect(SIZED);
    channel.writeInbound(bytes(sizes.stream().map(GET::formatted).collect(Collectors.joining())));

    assertThat(Pattern.compile("content-length: (\\d+)").matcher(sentOn(channel)).results())
        .map(length -> Integer.valueOf(length.group(1)))
        .isEqualTo(sizes);
  }

  /** Or one turn of the loop could hold an uncounted item for every connection. */
  @Test
  void aLargeAnswerIsSentBeforeTheLoopReadsOn() {
    EmbeddedChannel channel = connect(SIZED);
    channel.writeInbound(bytes(GET.formatted(1)));
    assertThat(sentOn(channel)).isNotEmpty();
    var turn = new CompletableFuture<Boolean>();
    channel
        .eventLoop()
        .execute(
            () -> {
              channel.pipeline().fireChannelRead(bytes(GET.formatted(100_000)));
              turn.complete(!channel.outboundMessages().isEmpty());
            });
    channel.runPendingTasks();

    assertThat(turn).isCompletedWithValue(true);
    channel.finishAndReleaseAll();
  }

  @Test
  void aFaultInAnsweringIsNotHidden() {
    var fault = new IllegalStateException();
    var answer = new CompletableFuture<Response>();
    EmbeddedChannel channel = connect(request -> answer);
    channel.writeInbound(bytes(GET.formatted(1)));
    answer.completeExceptionally(fault);
    channel.runPendingTasks();

    assertThatThrownBy(channel::checkException).hasCause(fault);
  }

  @ParameterizedTest
  @CsvSource({"100, 200", "101, 400"})
  void thereIsALimitToHeaders(int headers, int status) {
    EmbeddedChannel channel = connect(SIZED);
    channel.writeInbound(
        bytes("GET /1 HTTP/1.1\r\nhost: localhost\r\n" + "a:b\r\n".repeat(headers - 1) + "\r\n"));

    assertThat(sentOn(channel)).startsWith("HTTP/1.1 " + status);
  }

  @ParameterizedTest
  @CsvSource({"10000, true", "20000, false"})
  void aConnectionIsNotKeptAfterALongHeader(int length, boolean kept) {
    EmbeddedChannel channel = connect(SIZED);
    channel.writeInbound(
        bytes("GET /1 HTTP/1.1\r\nhost: localhost\r\na: " + "b".repeat(length) + "\r\n\r\n"));

    assertThat(sentOn(channel)).startsWith("HTTP/1.1 200");
    assertThat(channel.isOpen()).isEqualTo(kept);
  }

  @Test
  void aProbeThatStopsSendingIsAnswered() throws IOException {
    try (var server = new TestServer()) {
      for (int n = 0; n < 20; n++) {
        try (var socket = new Socket(server.endpoint().getHost(), server.endpoint().getPort())) {
          socket.getOutputStream().write(GET.formatted("ready").getBytes(UTF_8));
          socket.shutdownOutput();

          assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
              .startsWith("HTTP/1.1 200");
        }
      }
    }
  }

  private static EmbeddedChannel connect(Service service) {
    var channel = new EmbeddedChannel();
    new Connections(1, Long.MAX_VALUE, Long.MAX_VALUE).admit(channel);
    new HttpTransport(service).install(channel.pipeline(), false);
    return channel;
  }

  private static ByteBuf bytes(String text) {
    return Unpooled.copiedBuffer(text, UTF_8);
  }

  private static String sentOn(EmbeddedChannel channel) {
    var text = new StringBuilder();
    for (ByteBuf sent = channel.readOutbound(); sent != null; sent = channel.readOutbound()) {
      text.append(sent.toString(UTF_8));
      sent.release();
    }
    return text.toString();
  }
}
