package io.orrery.cli.partitions;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.cli.Main;
import io.orrery.client.ContainerClient;
import io.orrery.model.Json;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PartitionCommandsTest {
  @AutoClose
  private static final TestServer SERVER =
      new TestServer(ServerSettings.throwaway(), new ManualClock());

  private final ContainerClient container =
      SERVER.newContainer("/t", "{}", new Headers().set(Header.OFFER_THROUGHPUT, 30_000));

  /** Runs a command on the container, and returns all that it prints, with single spaces. */
  private String run(int exitCode, String command, String... arguments) {
    List<String> words = new ArrayList<>(List.of(command, container.name().toString()));
    words.addAll(List.of(arguments));
    words.addAll(List.of("--endpoint", SERVER.endpoint().toString()));
    var printed = new StringWriter();
    var out = new PrintWriter(printed);
    int actual = Main.run(out, out, words.toArray(String[]::new));
    assertThat(actual).as("%s", printed).isEqualTo(exitCode);
    return printed.toString().replaceAll("[\\s█▏▎▍▌▋▊▉]+", " ");
  }

  @Test
  void partitionsShowsRangesAndKeysAndKeepsKeysHarmless() {
    SERVER.create(container, json("{'id':'a','t':'Dynamo'}"));
    SERVER.create(container, json("{'id':'b','t':'Dynamo'}"));
    SERVER.create(container, json("{'id':'c','t':'\\u009b2J'}"));
    assertThat(run(0, "partitions"))
        .contains("keyed on /t: 30,000 RU/s over 3 physical partitions", "Largest of 2 keys")
        .contains("Busiest keys Range 429s RU in 60 s [\"Dynamo\"] 2 0 12", "No partition is hot.")
        .doesNotContain("\u009b");
    assertThat(Json.parseObject(run(0, "partitions", "--json")).array("partitions")).hasSize(3);
    assertThat(run(2, "partitions", "--seconds", "5000")).contains("1 to 900 seconds");
  }

  @Test
  void throughputIsShownRaisedAndSwitched() {
    assertThat(run(0, "throughput")).contains("30,000 RU/s over 3", "minimum is 400");
    assertThat(run(0, "throughput", "50000")).contains("50,000 RU/s over 5", "took 2 splits");
    assertThat(run(1, "throughput", "450")).contains("in steps of 100");
    assertThat(run(0, "throughput", "8000", "--mode", "autoscale"))
        .contains("autoscale to 8,000 RU/s over 5");
  }

  @Test
  void splitCutsWhereItIsTold() {
    assertThat(run(0, "split", "0", "--at", "08"))
        .contains(
            "Split range 0 into 3 and 4, at 08" + "0".repeat(30), "3 12.5% 0 7,500 0 B from 0");
    assertThat(run(1, "split", "0")).contains("no physical partition 0");
    assertThat(run(2, "split", "1", "--at", "xyz")).contains("not a key hash");
  }

  @Test
  void mergeSaysWhenItLowersTheThroughput() {
    assertThat(run(0, "merge")).contains("Nothing to merge: its 30,000 RU/s");
    assertThat(run(0, "merge", "--to", "1", "--dry-run"))
        .contains("Would merge 3 physical partitions into 1, and lower the throughput");
    assertThat(container.ranges()).hasSize(3);
    assertThat(run(0, "merge", "--to", "1"))
        .contains("lowered the throughput from 30,000 to 10,000 RU/s", "from 0, 1, 2");
    assertThat(container.offer().orElseThrow().throughput()).isEqualTo(10_000);
  }

  @Test
  void redistributeMovesThroughputAndMovesItBack() {
    run(0, "throughput", "9000");
    assertThat(run(0, "redistribute", "1=7000")).contains("0 33.3% 0 1,000", "1 33.3% 0 7,000");
    assertThat(run(0, "redistribute", "--equal")).contains("1 33.3% 0 3,000");
    assertThat(run(2, "redistribute")).contains("RANGE=RU");
    assertThat(run(2, "redistribute", "1=10", "1=20")).contains("named twice");
    assertThat(run(1, "redistribute", "1=9000")).contains("add up to 9000");
  }

  @Test
  void explainSaysWhereAQueryGoesAndWhy() {
    SERVER.create(container, json("{'id':'a','t':'Dynamo','n':1}"));
    assertThat(run(0, "query", "SELECT * FROM c WHERE c.t = 'Dynamo'", "--explain"))
        .contains("visits 1 of 3 physical partitions, because the filter fixes /t to one value")
        .contains("2 1 1 2.81", "1 result for 2.81 RU, in 1 round trip.");
    assertThat(run(0, "query", "SELECT * FROM c WHERE c.n = 1", "--explain"))
        .contains("visits 3 of 3", "does not fix /t", "for 8.41 RU, in 3 round trips.");
  }
}
