package io.orrery.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.orrery.client.ContainerName;
import io.orrery.testing.Command;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataCommandsTest {
  @AutoClose private static final TestServer SERVER = new TestServer();

  @TempDir Path directory;

  @Test
  void everyFormatIsImportedAndExportedAgain() throws IOException {
    Path zipped = directory.resolve("more.jsonl.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write("{\"id\":\"3\",\"shop\":\"süd\",\"n\":9007199254740993}\n".getBytes(UTF_8));
    }
    Path array = file("a.json", "[{'id':'1','shop':'north','tags':[{'a':null}]}]");
    Path table = file("b.csv", "id;shop;n\n2;north;1.5\n");

    Command imported =
        run(
            0,
            "import",
            "new/all",
            array,
            table,
            zipped,
            "--partition-key",
            "/shop",
            "--throughput",
            30_000);
    assertThat(imported.out()).isEqualToIgnoringNewLines("Imported 3 items into new/all.");
    assertThat(imported.err()).contains("/shop and 3 physical partitions");

    String exported = run(0, "export", "new/all").out();
    assertThat(exported.replace('"', '\'').lines())
        .containsExactlyInAnyOrder(
            "{'id':'1','shop':'north','tags':[{'a':null}]}",
            "{'id':'2','shop':'north','n':1.5}",
            "{'id':'3','shop':'süd','n':9007199254740993}");
    assertThat(run(0, "export", "new/all", "--system-properties").out()).contains("_etag");
    Path again = Files.writeString(directory.resolve("again.jsonl"), exported);
    assertThat(run(0, "import", "new/all", again).err()).contains("3 items already there");
  }

  @Test
  void badItemsAreNamedByFileAndLineAndTheRestAreStored() throws IOException {
    Path file =
        file("mixed.jsonl", "{'id':'1'}\n{'id':'a/b'}\n{'id':\n{'id':'1','x':2}\n{'id':'5'}\n");
    assertThat(run(1, "import", "db/mixed", file).err())
        .contains(file + ":2:", file + ":3:", file + ":4:", "--replace", "Could not store 3 items");
    assertThat(run(0, "export", "db/mixed").out()).hasLineCount(2);
  }

  @Test
  void itemsWithoutAnIdGetOneThatASecondImportRepeats() throws IOException {
    Path file = file("twins.jsonl", "{'a':1}\n{'a':1}\n");
    assertThat(run(0, "import", "db/twins", file).err()).contains("Gave an id to 2 items");
    run(0, "import", "db/twins", file);
    assertThat(run(0, "export", "db/twins").out()).hasLineCount(2);
  }

  @Test
  void itemsThatLackAKeyLevelAreCounted() throws IOException {
    Path file = file("some.jsonl", "{'id':'1','a':1,'b':1}\n{'id':'2','a':1}\n{'id':'3','a':2}\n");
    String summary = run(0, "import", "db/some", file, "--partition-key", "/a,/b", "--json").out();
    assertThat(summary).contains("\"imported\":3", "\"lackingKey\":{\"/b\":2}");
  }

  @Test
  void aMisspeltKeyStopsTheImportBeforeAnythingIsCreated() throws IOException {
    Path file = file("tenants.jsonl", "{'id':'1','tenantId':'a'}\n");
    assertThat(run(1, "import", "typo/c", file, "--partition-key", "/TenantId").err())
        .contains("Did you mean /tenantId?");
    assertThat(SERVER.client().databases()).noneMatch(db -> db.requiredString("id").equals("typo"));
  }

  @Test
  void anotherKeyThanTheContainersIsRefused() throws IOException {
    Path file = file("one.jsonl", "{'id':'1','a':1}\n");
    run(0, "import", "db/keyed", file);
    assertThat(run(1, "import", "db/keyed", file, "--partition-key", "/a").err())
        .contains("has the partition key /id, not /a");
  }

  @Test
  void queriesPrintEveryPageAndTakeParameters() throws IOException {
    String rows =
        IntStream.range(0, 1200)
            .mapToObj(n -> n + "," + n + ",s" + n % 2 + "\n")
            .collect(Collectors.joining());
    run(0, "import", "db/many", file("many.csv", "id,n,shop\n" + rows), "--partitions", 3);

    Command all = run(0, "query", "db/many", "SELECT VALUE c.n FROM c ORDER BY c.n");
    assertThat(all.out().lines().map(Integer::valueOf)).hasSize(1200).isSorted();
    assertThat(all.err()).containsPattern("1,200 results, [\\d,.]+ RU");

    String sql = "SELECT VALUE c.n FROM c WHERE c.n < @most AND c.shop = @shop ORDER BY c.n";
    Command some =
        run(0, "query", "db/many", sql, "--param", "most=4", "--param", "@shop=s1", "--json");
    assertThat(some.out()).isEqualToIgnoringWhitespace("[1,3]");
    assertThat(run(0, "query", "db/many", "SELECT * FROM c WHERE false", "--json").out())
        .isEqualTo("[]\n");
  }

  @Test
  void aFaultInAQueryIsMarked() {
    ContainerName name = SERVER.newContainer("/id").name();
    assertThat(run(1, "query", name, "SELECT *\nFROM c WHERE d.x = 1").err().lines())
        .endsWith("  FROM c WHERE d.x = 1", "               ^");
  }

  @Test
  void failuresAreOneLineAndWrongUsageExitsTwo() {
    assertThat(run(1, "export", "db/absent").err()).hasLineCount(1).contains("absent");
    assertThat(run(1, "import", "db/c", "absent.json").err())
        .hasLineCount(1)
        .contains("absent.json");
    assertThat(run(1, "export", "db/c", "--account-key", "b3RoZXI=").err()).contains("account key");
    assertThat(run(2, "export", "no-slash").err()).contains("shop/orders");
    assertThat(run(2, "import", "db/c", "f", "--partition-key", "tenant").err())
        .contains("--partition-key");
    assertThat(Command.run("imprt").exited(2).err()).contains("import");
  }

  @Test
  void anotherServerIsRefusedAndSeesNoSignature() throws IOException {
    HttpServer other =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    List<String> headers = new CopyOnWriteArrayList<>();
    other.createContext(
        "/",
        exchange -> {
          headers.addAll(exchange.getRequestHeaders().keySet());
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    other.start();
    try {
      String endpoint = "127.0.0.1:" + other.getAddress().getPort();
      assertThat(Command.run("export", "a/b", "--endpoint", endpoint).exited(1).err())
          .contains("is not Orrery");
      assertThat(headers).isNotEmpty().doesNotContain("Authorization");
    } finally {
      other.stop(0);
    }
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text.replace('\'', '"'));
  }

  private static Command run(int exitCode, Object... words) {
    return Command.against(SERVER, words).exited(exitCode);
  }
}
