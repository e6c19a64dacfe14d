package io.orrery.cli.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.cli.Main;
import io.orrery.client.ContainerClient;
import io.orrery.model.Json;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Headers;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What sending items in bulk must not change about an import. */
class BulkImportTest {
  private static final TestServer SERVER = new TestServer();

  @TempDir private Path folder;
  private final StringWriter complaints = new StringWriter();

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private JsonObject load(ContainerClient container, Stream<String> lines, String... options)
      throws IOException {
    Path file = folder.resolve("items.jsonl");
    Files.write(file, lines.map(line -> line.replace('\'', '"')).toList());
    List<String> arguments = new ArrayList<>(List.of("import", container.name().toString()));
    arguments.addAll(
        List.of(file.toString(), "--json", "--endpoint", SERVER.endpoint().toString()));
    arguments.addAll(List.of(options));
    var out = new StringWriter();
    Main.run(
        new PrintWriter(out, true),
        new PrintWriter(complaints, true),
        arguments.toArray(String[]::new));
    return Json.parseObject(out.toString());
  }

  private static Stream<String> items(int count, int ids) {
    return IntStream.range(0, count)
        .mapToObj(n -> "{'id':'i%d','port':'genoa','n':%d}".formatted(n % ids, n));
  }

  @Test
  void theLastOfSeveralVersionsWins() throws IOException {
    ContainerClient container = SERVER.newContainer("/port");

    JsonObject summary = load(container, items(1500, 150), "--replace");

    assertThat(summary.integer("created")).contains(150L);
    assertThat(summary.integer("replaced")).contains(1350L);
    assertThat(container.query("SELECT VALUE MIN(c.n) FROM c", new Headers()).documents())
        .containsExactly(JsonNumber.of(1350));
  }

  @Test
  void aSecondRunFindsLargeItemsUnchanged() throws IOException {
    ContainerClient container = SERVER.newContainer("/port");
    String large = "{'id':'l%d','port':'genoa','pad':'" + "x".repeat(2_000_000) + "'}";
    List<String> lines =
        Stream.concat(items(150, 150), IntStream.range(0, 3).mapToObj(large::formatted)).toList();

    assertThat(load(container, lines.stream()).integer("created")).contains(153L);
    assertThat(load(container, lines.stream()).integer("unchanged")).contains(153L);
  }

  @Test
  void aBadItemFailsAlone() throws IOException {
    String unique = "{'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/n']}]}}";
    ContainerClient container = SERVER.newContainer("/port", unique, new Headers());
    Stream<String> bad =
        Stream.of(
            "{'id':'same-n','port':'genoa','n':1}",
            "{'id':'i2','port':'genoa','n':-2}",
            "{'id':'deep','port':'genoa','n':" + "[".repeat(254) + "]".repeat(254) + "}",
            "{'id':'huge','port':'genoa','pad':'" + "x".repeat(2_300_000) + "'}",
            "{'id':'good','port':'genoa','n':-1}");

    JsonObject summary = load(container, Stream.concat(items(10, 10), bad));

    assertThat(summary.integer("created")).contains(11L);
    assertThat(summary.integer("failed")).contains(4L);
    assertThat(complaints.toString()).contains("Unique index", "--replace", "2 MB");
  }
}
