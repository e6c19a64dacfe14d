package io.orrery.cli.jobs;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.cli.Main;
import io.orrery.client.ContainerClient;
import io.orrery.testing.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobCommandsTest {
  private final TestServer server = new TestServer();

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void copiesAndIndexesAreStartedListedAndSteered() {
    ContainerClient source = server.newContainer("/a");
    server.create(source, json("{'id':'1','a':1,'b':1}"));
    server.create(source, json("{'id':'1','a':2}"));
    String from = source.name().toString();

    assertThat(run(0, "copy " + from + " other/copy --partition-key /a,/b"))
        .contains("Copied 2 items", "The counts match: 2", "1 item lacks the key level /b");
    assertThat(run(0, "copy " + from + " db/online --online"))
        .contains("orrery jobs complete copy-2");
    assertThat(run(0, "index " + from + " db/index --partition-key /b --throughput 1000"))
        .contains("db/index has 2 items");
    assertThat(run(1, "copy " + from + " db/clash --partition-key /id"))
        .contains("faulted", "would both be");
    assertThat(run(0, "jobs pause index-3")).contains("paused");
    assertThat(run(0, "jobs"))
        .containsPattern("copy-2 +online copy +following +" + from + " +db/online +2 +2 +none");
    assertThat(run(0, "jobs complete copy-2 --json")).contains("\"state\":\"COMPLETED\"");
    assertThat(run(1, "jobs cancel none")).contains("no job named");
    assertThat(run(2, "jobs stop copy-2")).contains("The actions are");
  }

  @Test
  void theDemoGivesAFullTenantRoomAgain() {
    assertThat(runWithoutServer(0, "demo rekey").replaceAll("\\s+", " "))
        .contains("Apex 100 0 100")
        .containsPattern("counts (\\d+) items in the source and \\1 in")
        .contains("Apex had 100 writes accepted and 0 refused");
  }

  private String run(int exitCode, String command) {
    return runWithoutServer(exitCode, command + " --endpoint " + server.endpoint());
  }

  private static String runWithoutServer(int exitCode, String command) {
    var text = new StringWriter();
    var both = new PrintWriter(text);
    assertThat(Main.run(both, both, command.split(" "))).as(text::toString).isEqualTo(exitCode);
    return text.toString();
  }
}
