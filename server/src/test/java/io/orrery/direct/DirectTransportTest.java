package io.orrery.direct;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;
import io.orrery.transport.ConnectionWatch;
import io.orrery.transport.Connections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Framing that the Java SDK's own traffic does not reach. Frames are spelled out in hex. */
class DirectTransportTest {
  private static final String ACTIVITY = "33221100 5544 7766 8899aabbccddeeff";
  private static final String READ_ITEM = "0300 0300" + ACTIVITY;
  private static final String CREATE_ITEM = "0300 0100" + ACTIVITY + "0200 00 01";
  private static final String NAMES = text("1500", "d") + text("1600", "c") + text("1700", "é b");

  private final EmbeddedChannel channel = new EmbeddedChannel();
  private final List<Request> requests = new ArrayList<>();
  private final List<CompletableFuture<Response>> answers = new ArrayList<>();

  private record Answer(int status, Map<Integer, ByteBuf> tokens) {
    int transportId() {
      return tokens.get(0x35).getIntLE(0);
    }
  }

  @BeforeEach
  void connect() {
    var transport =
        new DirectTransport(
            request -> {
              requests.add(request);
              answers.add(new CompletableFuture<>());
              return answers.get(answers.size() - 1);
            });
    new Connections(1, Long.MAX_VALUE, Long.MAX_VALUE).admit(channel);
    transport.install(channel.pipeline());
  }

  @Test
  void aRequestThatArrivesByteByByteIsServedWhole() {
    ByteBuf bytes = Unpooled.wrappedBuffer(frame(CREATE_ITEM + NAMES), hex("02000000 7b7d"));
    while (bytes.isReadable()) {
      assertThat(requests).isEmpty();
      channel.writeInbound(bytes.readRetainedSlice(1));
    }

    Request request = requests.get(0);
    assertThat(request.verb()).isEqualTo(Verb.POST);
    assertThat(request.path().segments()).containsExactly("dbs", "d", "colls", "c", "docs");
    assertThat(request.body()).asString(UTF_8).isEqualTo("{}");
    assertThat(request.headers().get(Header.ACTIVITY_ID))
        .contains("00112233-4455-6677-8899-aabbccddeeff");
  }

  @Test
  void unknownTokensOfEveryTypeAreSkipped() {
    String[] values = {
      "00 01",
      "01 0100",
      "02 01000000",
      "03 01000000",
      "04" + "01".repeat(8),
      "05" + "01".repeat(8),
      "06" + ACTIVITY,
      "07 01 61",
      "08 0100 61",
      "09 01000000 61",
      "0a 01 61",
      "0b 0100 61",
      "0c 01000000 61",
      "0d 01000000",
      "0e" + "01".repeat(8)
    };
    channel.writeInbound(frame(READ_ITEM + "ff7f" + String.join("ff7f", values) + NAMES));

    assertThat(requests.get(0).path().segments()).endsWith("docs", "é b");
  }

  @Test
  void aRidStandsForItsOwnersToo() {
    channel.writeInbound(frame(READ_ITEM + "0000 0b 1000 a8755d00 899e2804 0100000000000000"));

    assertThat(requests.get(0).path())
        .hasToString("/dbs/qHVdAA==/colls/qHVdAImeKAQ=/docs/qHVdAImeKAQBAAAAAAAAAA==");
  }

  @Test
  void answersGoOutAsTheyAreReady() {
    channel.writeInbound(read(1), read(2));
    answers.get(1).complete(Response.empty(304));
    answers.get(0).complete(Response.empty(404));

    assertThat(nextAnswer().transportId()).isEqualTo(2);
    assertThat(nextAnswer().transportId()).isEqualTo(1);
  }

  @Test
  void readingPausesWhileTooManyRequestsAreUnderWay() {
    for (int id = 0; id < 200; id++) {
      channel.writeInbound(read(id));
    }
    assertThat(requests).hasSizeLessThan(200);
    assertThat(channel.config().isAutoRead()).isFalse();

    for (int id = 0; id < 200; id++) {
      answers.get(id).complete(Response.empty(304));
      assertThat(nextAnswer().transportId()).isEqualTo(id);
    }
    assertThat(channel.config().isAutoRead()).isTrue();
  }

  @Test
  void aDrainingConnectionAnswersWhatIsUnderWayAndStartsNothing() {
    channel.writeInbound(read(1));
    channel.pipeline().fireUserEventTriggered(ConnectionWatch.Event.DRAIN);
    channel.writeInbound(read(2));
    assertThat(nextAnswer().status()).isEqualTo(503);
    assertThat(requests).hasSize(1);

    answers.get(0).complete(Response.empty(304));
    assertThat(nextAnswer().status()).isEqualTo(304);
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void anOversizedPayloadIsRefusedAndTheConnectionCarriesOn() {
    int size = Limits.REQUEST_BYTES + 1;
    channel.writeInbound(
        frame(CREATE_ITEM + NAMES), Unpooled.buffer().writeIntLE(size).writeZero(size), read(2));

    assertThat(nextAnswer().status()).isEqualTo(413);
    assertThat(requests).hasSize(1);
  }

  @Test
  void whatCannotBeAddressedIsRefused() {
    channel.writeInbound(frame("0300 0e00" + ACTIVITY + NAMES), frame(READ_ITEM));

    assertThat(nextAnswer().status()).isEqualTo(405);
    assertThat(nextAnswer().status()).isEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource({"azsdk-java-cosmos/4.81.0, 12", "cosmos-netstandard-sdk/3.50.0, 0"})
  void onlyASilentJavaSdkIsNudgedAndNotForLong(String agent, int nudges) {
    channel.freezeTime();
    channel.writeInbound(frame("0000 0000" + ACTIVITY + text("0200", agent)));
    assertThat(nextAnswer().status()).isEqualTo(200);
    channel.writeInbound(read(1));
    assertThat(framesSentInASecond()).isZero();

    answers.get(0).complete(Response.empty(304));
    assertThat(nextAnswer().transportId()).isOne();
    assertThat(framesSentInASecond()).isEqualTo(nudges);
    assertThat(framesSentInASecond()).isZero();
  }

  private int framesSentInASecond() {
    for (int millis = 0; millis < 1000; millis++) {
      channel.advanceTimeBy(1, TimeUnit.MILLISECONDS);
      channel.runPendingTasks();
    }
    int sent = channel.outboundMessages().size();
    channel.releaseOutbound();
    return sent;
  }

  @Test
  void aFrameOfImpossibleLengthIsAnError() {
    assertThatThrownBy(() -> channel.writeInbound(hex("ffffff7f")))
        .isInstanceOf(DecoderException.class);
  }

  private Answer nextAnswer() {
    channel.runPendingTasks();
    ByteBuf sent = channel.readOutbound();
    ByteBuf in = Unpooled.copiedBuffer(sent.slice(0, sent.getIntLE(0))).skipBytes(4);
    sent.release();
    var answer = new Answer(in.readIntLE(), new HashMap<>());
    assertThat(in.readSlice(16)).isEqualTo(hex(ACTIVITY));
    while (in.isReadable()) {
      answer.tokens.put(in.readUnsignedShortLE(), TokenType.read(in).readValue(in));
    }
    return answer;
  }

  private static ByteBuf read(int transportId) {
    return frame(READ_ITEM + NAMES + "4d00 02 %02x000000".formatted(transportId));
  }

  private static String text(String id, String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    return id + "08 %02x00".formatted(utf8.length) + ByteBufUtil.hexDump(utf8);
  }

  private static ByteBuf frame(String content) {
    ByteBuf bytes = hex(content);
    return Unpooled.buffer().writeIntLE(4 + bytes.readableBytes()).writeBytes(bytes);
  }

  private static ByteBuf hex(String spaced) {
    return Unpooled.wrappedBuffer(HexFormat.of().parseHex(spaced.replace(" ", "")));
  }
}
