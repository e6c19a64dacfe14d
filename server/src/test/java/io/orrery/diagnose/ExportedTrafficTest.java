package io.orrery.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.orrery.advisor.report.Advice;
import io.orrery.client.Bulk;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.diagnose.export.LogExport;
import io.orrery.diagnose.findings.Diagnosis;
import io.orrery.diagnose.remedy.Remedy;
import io.orrery.diagnose.remedy.Remedy.Kind;
import io.orrery.diagnose.remedy.Remedy.Outcome;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.catalog.Scale;
import io.orrery.engine.metering.ThrottleMode;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.RangeMap;
import io.orrery.partition.report.Finding;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays a load on a real server, exports and diagnoses it, runs the first remedy's own commands,
 * and plays the same load again. One read counts as 200 RU, and one byte as 100,000.
 */
class ExportedTrafficTest {
  private static final int LOAD_SCALE = 200;
  private static final int SECONDS = 8;
  private static final int USERS = 20;
  private static final double FIVE_POINTS = 0.05;

  private static final ManualClock CLOCK = new ManualClock();
  private static final TestServer SERVER = new TestServer(scaled(), CLOCK);

  @TempDir Path folder;

  /** The RU/s that each tenant asks for in a given second. */
  private interface Load extends IntFunction<Map<String, Integer>> {}

  private static ServerSettings scaled() {
    var provisioning =
        new Provisioning(Limits.PHYSICAL_PARTITION_RU, false, new Scale(100_000, LOAD_SCALE));
    return ServerSettings.throwaway()
        .withEngine(
            new EngineSettings(
                ThrottleMode.PROVISIONED, provisioning, EngineSettings.DEFAULT.index()));
  }

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @Test
  void tenantThatFillsItsKeyNeedsANewOne() throws IOException {
    ContainerClient container = tenants("/TenantId", 20_000, List.of("A", "B", "C", "D", "E", "F"));
    int status = 0;
    for (int serial = 0; status != 403; serial++) {
      JsonObject item =
          TestServer.json("{'id':'big%d','TenantId':'A','text':'%s'}", serial, "x".repeat(1500));
      status = container.createItem(key("A"), item, unmetered()).join().status();
    }
    Load load = second -> Map.of("A", 4000, "B", 600, "C", 600, "D", 2000, "E", 400, "F", 400);

    Diagnosis diagnosis = diagnose(container, load, false, false);

    assertThat(diagnosis.findings().get(0).kind()).isEqualTo(Finding.Kind.KEY_FULL);
    assertThat(diagnosis.findings().get(0).key()).isEqualTo(key("A").toJson());
    assertThat(remedy(diagnosis, Kind.MORE_THROUGHPUT).outcome()).isEqualTo(Outcome.CANNOT_HELP);
    ContainerClient cured = applyFirst(diagnosis, Kind.NEW_KEY, container, load);
    JsonObject more = TestServer.json("{'id':'more','TenantId':'A','text':'%s'}", "x".repeat(1500));
    assertThat(SERVER.create(cured, more).status()).isEqualTo(201);
  }

  @Test
  void tenantBeyondTenThousandNeedsANewKey() throws IOException {
    List<String> pair = neighbours(3, 1, 2);
    String other = neighbours(3, 0, 1).get(0);
    ContainerClient container =
        tenants("/TenantId", 30_000, List.of(pair.get(0), pair.get(1), other));
    Load load = second -> Map.of(pair.get(0), 1600, pair.get(1), 14_000, other, 1000);

    Diagnosis diagnosis = diagnose(container, load, true, false);

    assertThat(diagnosis.findings().get(0).key()).isEqualTo(key(pair.get(1)).toJson());
    assertThat(diagnosis.verdict()).contains("neighbour " + key(pair.get(0)));
    assertThat(remedy(diagnosis, Kind.MORE_THROUGHPUT).reason())
        .contains("nothing gives one logical key more than 10,000");
    applyFirst(diagnosis, Kind.NEW_KEY, container, load);
  }

  @Test
  void splitPartsTwoTenantsThatOverloadOnePartition() throws IOException {
    List<String> pair = neighbours(3, 1, 2);
    List<String> names =
        List.of(pair.get(0), pair.get(1), neighbours(3, 0, 1).get(0), neighbours(3, 2, 1).get(0));
    ContainerClient container = tenants("/TenantId", 30_000, names);
    Load load =
        second ->
            Map.of(names.get(0), 5000, names.get(1), 9000, names.get(2), 1000, names.get(3), 1000);

    Diagnosis diagnosis = diagnose(container, load, false, true);

    assertThat(diagnosis.findings().get(0).key()).isEqualTo(key(pair.get(1)).toJson());
    assertThat(diagnosis.remedies().get(0).irreversible())
        .anyMatch(effect -> effect.contains("merge"));
    applyFirst(diagnosis, Kind.SPLIT, container, load);
  }

  @Test
  void mergeCuresThinPartitionsWhoseTenantsTakeTurns() throws IOException {
    List<String> names =
        IntStream.of(1, 4, 7).mapToObj(range -> neighbours(10, range, 1).get(0)).toList();
    ContainerClient container = tenants("/TenantId,/id", 100_000, names);
    new PartitionClient(container).setThroughput(8000);
    Load load =
        second -> Map.of(names.get(second < 4 ? 0 : 1 + second % 2), second < 4 ? 6000 : 4000);

    Diagnosis diagnosis = diagnose(container, load, true, true);

    assertThat(diagnosis.physicalPartitions()).isEqualTo(10);
    assertThat(diagnosis.findings().get(0).key()).isEqualTo(key(names.get(0)).toJson());
    applyFirst(diagnosis, Kind.MERGE, container, load);
  }

  @Test
  void redistributionCuresOneBusyPartition() throws IOException {
    List<String> names =
        IntStream.range(0, 3).mapToObj(range -> neighbours(3, range, 1).get(0)).toList();
    ContainerClient container = tenants("/TenantId", 30_000, names);
    new PartitionClient(container).setThroughput(12_000);
    Load load =
        second ->
            Map.of(names.get(0), 1000, names.get(1), 600, names.get(2), 6400 + 200 * (second % 3));

    Diagnosis diagnosis = diagnose(container, load, false, false);
    Advice advice =
        SERVER.client().call(Verb.POST, container.name().orreryPath("advice")).as(Advice.class);

    assertThat(diagnosis.findings().get(0).key()).isEqualTo(key(names.get(2)).toJson());
    assertThat(diagnosis.remedies().get(0).throughput()).isEqualTo(12_000);
    assertThat(advice.remedies().get(0).orrery()).isEqualTo(diagnosis.remedies().get(0).orrery());
    applyFirst(diagnosis, Kind.REDISTRIBUTE, container, load);
  }

  @Test
  void remedyThatOnlyHelpsLeavesTheShareThatWasPredicted() throws IOException {
    List<String> names =
        IntStream.range(0, 2).mapToObj(range -> neighbours(2, range, 1).get(0)).toList();
    ContainerClient container = tenants("/TenantId", 20_000, names);
    new PartitionClient(container).setThroughput(8000);
    Load load = second -> Map.of(names.get(0), 1000, names.get(1), 15_000);

    Remedy more = remedy(diagnose(container, load, false, false), Kind.MORE_THROUGHPUT);

    assertThat(more.outcome()).isEqualTo(Outcome.HELPS);
    assertThat(more.throttledShare()).isGreaterThan(0.25);
    assertThat(play(apply(more, container), load))
        .isCloseTo(more.throttledShare(), within(FIVE_POINTS));
  }

  @Test
  void adviceListsTheRemediesForAWorkloadThatHasNotRunYet() throws IOException {
    List<String> names =
        IntStream.range(0, 3).mapToObj(range -> neighbours(3, range, 1).get(0)).toList();
    ContainerClient container = tenants("/TenantId", 30_000, names);
    new PartitionClient(container).setThroughput(12_000);
    String workload =
        "operations: [{name: read, perSecond: 7000, read: [/id, /TenantId], hot: {path: /TenantId, value: %s, share: 0.9}}]";
    Path file =
        Files.writeString(folder.resolve("workload.yaml"), workload.formatted(names.get(1)));

    Cli advice =
        Cli.run("advise", container.name(), "--workload", file, "--endpoint", SERVER.endpoint())
            .succeeded();

    assertThat(advice.out()).contains("for partition 1", "orrery redistribute " + container.name());
  }

  @Test
  void everyRefusedOperationOfABulkRequestIsLogged() throws IOException {
    ContainerClient container = tenants("/TenantId", 1000, List.of("A"));
    var bulk = new Bulk(container, new Headers());
    IntStream.range(0, USERS).forEach(user -> bulk.offer(Bulk.read(key("A"), "A-" + user)));

    var export = new LogExport(container, folder, false, false);
    try (export) {
      bulk.send();
      assertThat(bulk.results()).filteredOn(result -> result.status() == 429).hasSize(15);
    }

    assertThat(Cli.diagnose(export.summary().files()).throttledShare()).isEqualTo(0.75);
  }

  @Test
  void logsCommandPrintsTheCommandThatDiagnosesItsFiles() {
    ContainerClient container = tenants("/TenantId", 400, List.of("A"));

    Cli logs =
        Cli.run("logs", container.name(), folder, "--seconds", 1, "--endpoint", SERVER.endpoint())
            .succeeded();

    String[] command = logs.out().lines().toList().get(1).split(" ");
    Cli diagnosed = Cli.run(List.of(command).subList(1, command.length)).succeeded();
    assertThat(diagnosed.out()).contains("No key is near 20 GB.", "[\"A\"]");
  }

  private Diagnosis diagnose(ContainerClient container, Load load, boolean json, boolean legacy)
      throws IOException {
    var export = new LogExport(container, folder, json, legacy);
    double throttled;
    try (export) {
      throttled = play(container, load);
    }
    LogExport.Summary summary = export.summary();
    double gigabytes = (double) summary.bytes() / Limits.GIGABYTE;
    Diagnosis diagnosis =
        Cli.diagnose(summary.files(), "--throughput", summary.throughput(), "--storage", gigabytes);
    assertThat(diagnosis.throttledShare()).isCloseTo(throttled, within(0.001));
    return diagnosis;
  }

  private static ContainerClient applyFirst(
      Diagnosis diagnosis, Kind expected, ContainerClient container, Load load) {
    Remedy first = diagnosis.remedies().get(0);
    assertThat(first.kind()).isEqualTo(expected);
    assertThat(first.outcome()).isEqualTo(Outcome.CURES);
    ContainerClient changed = apply(first, container);
    assertThat(play(changed, load)).isCloseTo(first.throttledShare(), within(FIVE_POINTS));
    return changed;
  }

  private static ContainerClient apply(Remedy remedy, ContainerClient container) {
    if (remedy.kind() == Kind.NEW_KEY) {
      ContainerClient copy =
          SERVER.newContainer(
              "/id", "{}", new Headers().set(Header.OFFER_THROUGHPUT, remedy.throughput()));
      Cli.run(
              "copy",
              container.name(),
              copy.name(),
              "--unthrottled",
              "--endpoint",
              SERVER.endpoint())
          .succeeded();
      return copy;
    }
    for (String line : remedy.orrery()) {
      List<String> words = List.of(line.split(" "));
      Cli.run(words.subList(1, words.size()), "--endpoint", SERVER.endpoint()).succeeded();
    }
    return container;
  }

  /** Reads each tenant's items in a random order, and returns the share that was throttled. */
  private static double play(ContainerClient container, Load load) {
    var random = new Random(1);
    KeyDefinition definition = SERVER.live(container).key();
    int asked = 0;
    int throttled = 0;
    for (int second = 0; second < SECONDS; second++) {
      CLOCK.advance(Duration.ofSeconds(1));
      List<JsonObject> items = new ArrayList<>();
      new TreeMap<>(load.apply(second))
          .forEach(
              (tenant, ru) ->
                  IntStream.range(0, ru / LOAD_SCALE)
                      .forEach(read -> items.add(item(tenant, read % USERS))));
      Collections.shuffle(items, random);
      for (JsonObject item : items) {
        int status =
            container
                .readItem(definition.keyOf(item), item.requiredString("id"), new Headers())
                .join()
                .status();
        assertThat(status).isIn(200, 429);
        asked++;
        throttled += status == 429 ? 1 : 0;
      }
    }
    return (double) throttled / asked;
  }

  private static ContainerClient tenants(String paths, int throughput, List<String> names) {
    ContainerClient container =
        SERVER.newContainer(paths, "{}", new Headers().set(Header.OFFER_THROUGHPUT, throughput));
    KeyDefinition definition = SERVER.live(container).key();
    names.stream()
        .flatMap(tenant -> IntStream.range(0, USERS).mapToObj(user -> item(tenant, user)))
        .map(item -> container.createItem(definition.keyOf(item), item, unmetered()))
        .toList()
        .forEach(reply -> reply.join().orThrow());
    return container;
  }

  /** Tenants that really hash to one of so many equal ranges. */
  private static List<String> neighbours(int ranges, int range, int count) {
    RangeMap map = RangeMap.equalRanges(HashScheme.V2, ranges);
    return Stream.iterate(0, number -> number + 1)
        .map(number -> "tenant" + number)
        .filter(name -> map.indexOf(HashScheme.V2.hash(key(name))) == range)
        .limit(count)
        .toList();
  }

  private static Remedy remedy(Diagnosis diagnosis, Kind kind) {
    return diagnosis.remedies().stream()
        .filter(each -> each.kind() == kind)
        .findFirst()
        .orElseThrow();
  }

  private static JsonObject item(String tenant, int user) {
    return TestServer.json("{'id':'%s-%d','TenantId':'%s'}", tenant, user, tenant);
  }

  private static PartitionKey key(String tenant) {
    return PartitionKey.of(new JsonString(tenant));
  }

  private static Headers unmetered() {
    return new Headers().set(Header.SKIP_BUDGET, "true");
  }
}
