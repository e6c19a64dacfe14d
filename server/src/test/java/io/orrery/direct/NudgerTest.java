package io.orrery.direct;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NudgerTest {
  private final MockTicker ticker = Ticker.newMockTicker();
  private final Nudger nudger = new Nudger();
  private final List<EmbeddedChannel> channels = Stream.generate(this::connect).limit(3).toList();

  @Test
  void theConnectionThatIsNextInTurnIsNudgedFirst() {
    for (int number : List.of(1, 2, 0)) {
      pass(200);
      serve(number);
    }

    pass(700);
    assertThat(nudges()).containsExactly(0, 2, 0);
    pass(2_000);
    assertThat(nudges()).allMatch(count -> count > 0);
  }

  @Test
  void aRequestEndsTheSilenceForEveryConnection() {
    serve(0);
    for (int step = 0; step < 20; step++) {
      pass(300);
      serve(1);
    }

    assertThat(nudges()).containsOnly(0);
  }

  @Test
  void aClientWithOverlappingRequestsIsGivenLonger() {
    pass(200);
    serve(0);
    serve(1);

    pass(4_000);
    assertThat(nudges()).containsOnly(0);
    pass(2_000);
    assertThat(nudges()).containsExactly(1, 0, 0);
  }

  private EmbeddedChannel connect() {
    return EmbeddedChannel.builder()
        .ticker(ticker)
        .handlers(new ChannelInboundHandlerAdapter())
        .build();
  }

  private void serve(int number) {
    ChannelHandlerContext connection = channels.get(number).pipeline().firstContext();
    nudger.heardFrom(connection);
    nudger.answered(connection);
  }

  private void pass(int micros) {
    for (int passed = 0; passed < micros; passed += 50) {
      ticker.advance(50, TimeUnit.MICROSECONDS);
      channels.forEach(EmbeddedChannel::runPendingTasks);
    }
  }

  private List<Integer> nudges() {
    return channels.stream().map(channel -> channel.outboundMessages().size()).toList();
  }
}
