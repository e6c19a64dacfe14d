package io.orrery.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultChannelId;
import io.netty.channel.embedded.EmbeddedChannel;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.http.HttpTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The bounds on a port's connections, one at a time, on a clock that the test moves. */
class ConnectionsTest {
  private static final String HALF_A_HEAD = "GET / HTTP/1.1\r\nx: " + "x".repeat(40_000);
  private static final String LARGE_HEAD =
      "POST /dbs HTTP/1.1\r\nhost: localhost\r\ncontent-length: 300000\r\n\r\n";
  private static final String HALF_A_BODY = " ".repeat(150_000);
  private static final String WHOLE = "GET / HTTP/1.1\r\nhost: localhost\r\n\r\n";

  private final Connections connections = new Connections(3, 100_000, 400_000);
  private final List<CompletableFuture<Response>> answers = new ArrayList<>();
  private final Service service =
      new Admission(
          2_000_000,
          request -> {
            answers.add(new CompletableFuture<>());
            return answers.get(answers.size() - 1);
          });

  @Test
  void thereIsALimitToConnections() {
    List<EmbeddedChannel> open = List.of(connect(), connect(), connect());
    assertThat(connections.admit(new EmbeddedChannel())).isFalse();

    open.get(0).close();
    assertThat(connections.admit(new EmbeddedChannel())).isTrue();
  }

  @Test
  void theConnectionThatStalledFirstMakesRoom() {
    List<EmbeddedChannel> stalled =
        List.of(connect(HALF_A_HEAD), connect(HALF_A_HEAD), connect(HALF_A_HEAD));

    assertThat(stalled).map(EmbeddedChannel::isOpen).containsExactly(false, true, true);
  }

  @Test
  void aStalledRequestTimesOutButAnIdleConnectionDoesNot() {
    EmbeddedChannel stalled = connect(LARGE_HEAD, HALF_A_BODY);
    EmbeddedChannel idle = connect(WHOLE.substring(0, 9), WHOLE.substring(9));
    answers.get(0).complete(Response.empty(200));
    assertThat(sentOn(idle)).startsWith("HTTP/1.1 200");

    for (EmbeddedChannel channel : List.of(stalled, idle)) {
      channel.advanceTimeBy(ConnectionWatch.PATIENCE.toSeconds(), TimeUnit.SECONDS);
      channel.runPendingTasks();
    }
    assertThat(stalled.isOpen()).isFalse();
    assertThat(idle.isOpen()).isTrue();
  }

  @Test
  void aLargeBodyIsRefusedUntilThereIsRoom() {
    EmbeddedChannel first = connect(LARGE_HEAD, HALF_A_BODY);
    EmbeddedChannel second = connect(LARGE_HEAD, HALF_A_BODY, HALF_A_BODY);
    assertThat(sentOn(second)).startsWith("HTTP/1.1 429").contains("x-ms-retry-after-ms");

    first.close();
    send(second, LARGE_HEAD, HALF_A_BODY, HALF_A_BODY);
    assertThat(answers).hasSize(1);
  }

  @Test
  void requestsAreRefusedWhileOthersFillTheirShare() {
    connect(LARGE_HEAD, HALF_A_BODY, HALF_A_BODY);
    EmbeddedChannel second = connect(LARGE_HEAD, HALF_A_BODY, HALF_A_BODY);
    assertThat(sentOn(second)).startsWith("HTTP/1.1 429");

    answers.get(0).complete(Response.empty(200));
    send(second, LARGE_HEAD, HALF_A_BODY, HALF_A_BODY);
    assertThat(answers).hasSize(2);
  }

  @Test
  void drainingAnswersWhatIsUnderWayAndStartsNothing() {
    EmbeddedChannel silent = connect();
    EmbeddedChannel busy = connect(WHOLE, WHOLE);
    connections.drain(Duration.ZERO);
    assertThat(silent.isOpen()).isFalse();
    assertThat(busy.isOpen()).isTrue();

    answers.get(0).complete(Response.empty(200));
    assertThat(sentOn(busy)).startsWith("HTTP/1.1 200").contains("connection: close");
    assertThat(busy.isOpen()).isFalse();
    assertThat(answers).hasSize(1);
  }

  private EmbeddedChannel connect(String... pieces) {
    var channel = new EmbeddedChannel(DefaultChannelId.newInstance());
    channel.freezeTime();
    assertThat(connections.admit(channel)).isTrue();
    new HttpTransport(service).install(channel.pipeline(), false);
    send(channel, pieces);
    return channel;
  }

  private static void send(EmbeddedChannel channel, String... pieces) {
    for (String piece : pieces) {
      channel.writeInbound(Unpooled.copiedBuffer(piece, UTF_8));
    }
  }

  private static String sentOn(EmbeddedChannel channel) {
    channel.runPendingTasks();
    ByteBuf sent = channel.readOutbound();
    String text = sent.toString(UTF_8);
    sent.release();
    return text;
  }
}
