package io.orrery.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.partition.report.Finding;
import io.orrery.partition.report.PartitionReport;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Plays each demo on a clock of its own, and checks that it tells the story that it should. */
class ScenariosTest implements Audience {
  private static final ManualClock CLOCK = new ManualClock();

  @AutoClose
  private static final TestServer SERVER = new TestServer(ServerSettings.throwaway(), CLOCK);

  private final StringBuilder told = new StringBuilder();

  @Override
  public void hear(String paragraph) {
    told.append(paragraph).append('\n');
  }

  @Override
  public void see(PartitionReport report) {
    report.findings().stream().map(Finding::message).forEach(this::hear);
  }

  @Override
  public void see(List<String> titles, List<List<Object>> rows) {
    rows.forEach(row -> hear(row.toString()));
  }

  private String play(Scenario scenario) {
    scenario.play(new Stage(SERVER.client(), this, () -> CLOCK.advance(Duration.ofSeconds(1))));
    return told.toString();
  }

  @Test
  void hotStorage() {
    assertThat(play(new HotStorage()))
        .containsSubsequence(
            "[Dynamo, 150, 150, 0]", "The key [\"Apex\"] holds 20.0 GB", "805 and refused 0");
  }

  @Test
  void hotThroughput() {
    assertThat(play(new HotThroughput()))
        .containsSubsequence(
            "[Apex, 30, 30, 0]",
            "The cause is [\"Dynamo\"]",
            "neighbour [\"Cirrus\"]",
            "needs another partition key",
            "throttled 0 of 480");
  }

  @Test
  void fanOut() {
    assertThat(play(new FanOut())).contains("first visits 1 of 16", "second visits 16");
  }

  @Test
  void hierarchy() {
    assertThat(play(new Hierarchy()))
        .containsPattern(
            "\\[\"Contoso\"] holds [34]\\d\\.\\d GB on [34] physical partitions, and 0")
        .containsPattern("wrote at 1\\d,\\d{3} RU/s, with 0 of 300")
        .contains("'user-7', 1, 4]", "[c.UserId = 'user-7', 4, 4]");
  }

  @Test
  void rekey() {
    assertThat(play(new Rekey()))
        .containsPattern("counts ([\\d,]+) items in the source and \\1 in the destination")
        .contains("Apex had 100 writes accepted and 0 refused");
  }

  @Test
  void rebalance() {
    assertThat(play(new Rebalance()))
        .containsSubsequence(
            "5 of 8 physical partitions are empty", "leaves 3, of which 0", "is hot")
        .containsPattern("from [1-9]\\d% of the writes to 0%");
  }
}
