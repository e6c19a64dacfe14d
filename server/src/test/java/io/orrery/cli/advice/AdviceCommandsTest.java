package io.orrery.cli.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.cli.Main;
import io.orrery.client.ContainerClient;
import io.orrery.load.LoadReport;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonRecords;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import io.orrery.testing.DataSets;
import io.orrery.testing.TestServer;
import io.orrery.workload.Operation;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.traffic.Keying;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceCommandsTest {
  private static final Path EXAMPLE =
      Path.of(System.getProperty("orrery.root", "."), "examples", "multi-tenant");
  private static final TestServer SERVER = new TestServer();

  @TempDir Path directory;

  private record Ran(int exitCode, String out, String err) {
    JsonObject json() {
      assertThat(out).as(err).isNotEmpty();
      return Json.parseObject(out);
    }
  }

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static Ran run(Object... words) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] arguments =
        Stream.concat(Arrays.stream(words), Stream.of("--endpoint", SERVER.endpoint()))
            .map(Object::toString)
            .toArray(String[]::new);
    return new Ran(
        Main.run(new PrintWriter(out), new PrintWriter(err), arguments),
        out.toString(),
        err.toString());
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private Path file(List<JsonObject> items) throws IOException {
    return file("items.json", JsonArray.copyOf(items).toString());
  }

  private static ContainerClient filled(
      String key, String definition, Headers options, List<JsonObject> items) {
    ContainerClient container = SERVER.newContainer(key, definition, options);
    Keying keying = Keying.parse(key);
    Headers unmetered = new Headers().set(Header.SKIP_BUDGET, "true");
    items.stream()
        .map(item -> container.createItem(keying.keyOf(item), item, unmetered))
        .toList()
        .forEach(reply -> reply.join().orThrow());
    return container;
  }

  @Test
  void theExampleGoesFromASampleToAVerifiedKey() throws IOException {
    Path page = directory.resolve("advice.html");
    Ran ran =
        run(
            "advise",
            EXAMPLE.resolve("tickets.jsonl"),
            "--workload",
            EXAMPLE.resolve("workload.yaml"),
            "--verify",
            "--top",
            1,
            "--html",
            page);
    assertThat(ran.exitCode()).as(ran.err()).isZero();
    assertThat(ran.out())
        .contains(
            "Best key: /tenantId,/id",
            "orrery copy DB/CONTAINER",
            "/status is changed by",
            "Verified: /tenantId,/id, on 2,000 items")
        .containsPattern("all +[\\d,]+ +2\\.\\d\\d +2\\.\\d\\d +0\\.0% +0\\.0%");
    assertThat(page)
        .content()
        .contains("\"paths\":[\"/tenantId\",\"/id\"]")
        .doesNotContain("src=\"http");
  }

  @Test
  void withoutAWorkloadItSaysSoAndUsersTextStaysText() throws IOException {
    Path csv = file("items.csv", "id;shop\n1;\u001b[2Jnorth\n2;\u001b[2Jnorth\n3;south\n");
    Ran ran = run("advise", csv, "--partition-key", "/shop");
    assertThat(ran.out())
        .contains("Best key: /id", "There is no workload", "too few to show skew", "north")
        .doesNotContain("\u001b");
    JsonObject json = run("advise", csv, "--json", "--only", "--candidate", "/shop+/id").json();
    assertThat(json.objects("candidates"))
        .singleElement()
        .extracting(candidate -> candidate.strings("paths"))
        .isEqualTo(List.of("/syntheticKey"));
  }

  @Test
  void filesAsPeopleSaveThemGiveTheSameAdvice() throws IOException {
    String table = "id,shop,code\n1,north,007\n2,north,008\n3,south,009\n";
    String workload = "operations:\n  - {perSecond: 10, read: [/id, /shop]}\n";
    JsonValue clean = candidates(file("clean.csv", table), file("clean.yaml", workload));

    for (String saved :
        List.of(
            "\uFEFF" + table.replace("\n", "\r\n"),
            table.replace(',', ';').replace("\n2", "\n\n;;\n2"),
            "Orders by shop\n\n" + table)) {
      Path items = file("SAVED.CSV", saved);
      assertThat(
              candidates(items, file("SAVED.YAML", "\uFEFF" + workload.replace("\n", "\r\n\r\n"))))
          .as(saved)
          .isEqualTo(clean);
    }
  }

  private static JsonArray candidates(Path items, Path workload) {
    return JsonArray.copyOf(
        run("advise", items, "--workload", workload, "--json").json().objects("candidates"));
  }

  @Test
  void aBrokenFileIsNamedUnlessSkipped() throws IOException {
    Path broken = file("items.jsonl", "{\"id\":\"1\"}\n{\"id\":\n{\"id\":\"3\"}\n");
    assertThat(run("advise", broken).err()).contains("items.jsonl", "--skip-bad");
    assertThat(run("advise", broken, "--skip-bad").exitCode()).isZero();
    assertThat(run("advise", "no/such.json").err()).contains("There is no file");
  }

  @Test
  void checkPassesAndFailsByItsThresholds() throws IOException {
    Path items = file(DataSets.tenants(400));
    Path workload =
        file(
            "w.yaml",
            "operations: [{perSecond: 80, read: [/id]}, {name: by user, perSecond: 20, query: SELECT * FROM c WHERE c.UserId = @u}]");
    Ran fansOut = run("check", items, "--partition-key", "/id", "--workload", workload);
    assertThat(fansOut.exitCode()).isEqualTo(1);
    assertThat(fansOut.out()).containsPattern("FAIL +fan-out +20.0% .*'by user'");
    assertThat(
            run(
                    "check",
                    items,
                    "--partition-key",
                    "/id",
                    "--workload",
                    workload,
                    "--max-fan-out",
                    20)
                .exitCode())
        .isZero();
    assertThat(run("check", items, "--partition-key", "/TenantId", "--storage", "40GB").out())
        .containsPattern("FAIL +storage")
        .containsPattern("FAIL +writes");
    assertThat(run("check", items).exitCode()).isEqualTo(2);
  }

  @Test
  void checkFailsWithNothingToJudge() {
    Ran ran = run("check", SERVER.newContainer("/id").name());
    assertThat(ran.exitCode()).isEqualTo(1);
    assertThat(ran.err()).contains("nothing to judge");
  }

  @Test
  void checkFailsOnItemsThatNoRecordedOperationHasTouched() {
    ContainerClient container = filled("/id", "{}", new Headers(), DataSets.tenants(10));
    Ran ran = run("check", container.name());
    assertThat(ran.exitCode()).isEqualTo(1);
    assertThat(ran.err()).contains("No operations are recorded");
    assertThat(run("check", container.name(), "--no-workload").exitCode()).isZero();
  }

  @Test
  void aPageReplacesOnlyAnotherPage() throws IOException {
    Path first = file("first.json", "{\"id\":\"1\"}");
    Path second = file("second.json", "{\"id\":\"2\"}");
    assertThat(run("advise", "--html", first, second).err()).contains("would be overwritten");
    assertThat(first).hasContent("{\"id\":\"1\"}");
    Path page = file("old.html", "<!doctype html>");
    assertThat(run("advise", "--html", page, second).exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"512", "512GB", "0.5 tb"})
  void aSizeWithoutAUnitIsInGigabytes(String size) throws IOException {
    JsonObject advice =
        run("advise", file(DataSets.tenants(10)), "--storage", size, "--json").json();
    assertThat(advice.object("data").orElseThrow().integer("productionBytes")).contains(512L << 30);
  }

  @Test
  void checkPassesATestSuiteThatReusesAFewItems() {
    ContainerClient container = SERVER.newContainer("/shop");
    for (int round = 0; round < 3; round++) {
      SERVER
          .create(container, TestServer.json("{'id':'1','shop':'north','round':%d}", round))
          .orThrow();
      SERVER.upsert(container, TestServer.json("{'id':'2','shop':'north'}")).orThrow();
      container.query("SELECT * FROM c WHERE c.shop = 'north'", new Headers()).documents();
      container.deleteItem(PartitionKey.of(new JsonString("north")), "1", new Headers()).join();
    }
    container.delete();
    Ran ran = run("check", container.name());
    assertThat(ran.exitCode()).as(ran.out() + ran.err()).isZero();
    assertThat(ran.err()).doesNotContain("slice of time");
  }

  @Test
  void aRecordingOutlivesItsContainer() throws IOException {
    ContainerClient container = SERVER.newContainer("/id");
    List<JsonObject> items = DataSets.tenants(80);
    items.forEach(item -> SERVER.create(container, item).orThrow());
    items.forEach(
        item ->
            container
                .query("SELECT * FROM c WHERE c.UserId = " + item.get("UserId"), new Headers())
                .documents());
    container.delete();

    assertThat(run("check", container.name()).out()).containsPattern("FAIL +fan-out +50.0%");
    Path written = directory.resolve("recorded.yaml");
    JsonObject advice =
        run("advise", container.name(), "--rate", 1000, "--json", "--write-workload", written)
            .json();
    assertThat(advice.requiredString("workload")).isEqualTo("RECORDED");
    assertThat(advice.objects("candidates").get(0).strings("paths")).startsWith("/UserId");
    assertThat(WorkloadReader.read(written).operations())
        .extracting(Operation::perSecond)
        .containsExactly(500.0, 500.0);
    assertThat(run("advise", container.name(), "--write-workload", written).err())
        .contains("exists already");

    assertThat(run("recording", container.name()).out()).contains("c.UserId = @value1");
    run("recording", container.name(), "--clear");
    assertThat(run("check", container.name()).exitCode()).isEqualTo(1);
    assertThat(run("recording", container.name()).err()).contains("Nothing is recorded");
  }

  @Test
  void adviceOnAContainerUsesItsRealLayout() throws IOException {
    ContainerClient container =
        filled(
            "/TenantId",
            "{}",
            new Headers().set(Header.OFFER_THROUGHPUT, 30_000),
            DataSets.tenants(300));
    Path workload = file("w.yaml", "operations: [{perSecond: 18000, read: [/id, /TenantId]}]");
    Advice advice =
        JsonRecords.parse(
            run("advise", container.name(), "--workload", workload, "--json").out().getBytes(UTF_8),
            Advice.class);
    Candidate present = advice.presentKey().orElseThrow();
    assertThat(present.sound()).isFalse();
    assertThat(present.partitions())
        .extracting(Candidate.Partition::min)
        .isEqualTo(container.ranges().stream().map(range -> range.minInclusive()).toList());

    String[] copy = Objects.requireNonNull(advice.candidates().get(0).command()).split(" ");
    assertThat(run((Object[]) Arrays.copyOfRange(copy, 1, copy.length)).exitCode()).isZero();
    assertThat(run("check", copy[3], "--workload", workload).exitCode()).isZero();
  }

  @Test
  void loadPlaysEveryKindOfOperationAndLeavesTheItemsAsTheyWere() throws IOException {
    String unique = "{'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/email']}]}}";
    ContainerClient container =
        filled(
            "/favoriteColor",
            unique,
            new Headers().set(Header.OFFER_THROUGHPUT, 20_000),
            DataSets.customers(100));
    List<JsonValue> before = container.items(new Headers()).documents();
    Path workload =
        file(
            "w.yaml",
            """
            operations:
              - {name: read, perSecond: 100, read: [/id, /favoriteColor]}
              - {name: find, perSecond: 20, read: [/id]}
              - {name: create, perSecond: 20, create: true}
              - {name: update, perSecond: 20, update: [/address, /favoriteColor]}
              - {name: delete, perSecond: 20, delete: [/id, /favoriteColor]}
              - {name: batch, perSecond: 20, batch: [/favoriteColor], size: 3}
            """);
    Ran ran =
        run(
            "load",
            container.name(),
            "--workload",
            workload,
            "--seconds",
            0.5,
            "--warm-up",
            0,
            "--json");
    assertThat(ran.exitCode()).as(ran.err()).isZero();
    LoadReport report = JsonRecords.parse(ran.out().getBytes(UTF_8), LoadReport.class);
    assertThat(report.operations())
        .extracting(LoadReport.Figures::requests)
        .containsExactly(50L, 10L, 10L, 10L, 10L, 10L);
    assertThat(report.operations().get(0).ru()).isEqualTo(1);
    assertThat(report.total().latencyMillis().p99()).isPositive();
    assertThat(report.partitions()).hasSize(2);
    assertThat(report.partitions().stream().mapToLong(LoadReport.Figures::requests).sum())
        .isEqualTo(110);
    assertThat(container.items(new Headers()).documents())
        .containsExactlyInAnyOrderElementsOf(before);
  }
}
