package io.orrery.engine.statistics;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.orrery.api.auth.Credentials;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.HashScheme;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.Finding;
import io.orrery.partition.report.History;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.PartitionReport.BusyKey;
import io.orrery.partition.report.PartitionReport.LargeKey;
import io.orrery.partition.report.PartitionReport.Physical;
import io.orrery.partition.report.ReportOptions;
import io.orrery.partition.report.Use;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
  private static final ManualClock CLOCK = new ManualClock();
  private static final Duration SECOND = Duration.ofSeconds(1);

  @AutoClose
  private static final TestServer SERVER =
      new TestServer(
          ServerSettings.throwaway().withCredentials(new Credentials("sesame", false, false)),
          CLOCK);

  private ContainerClient container;
  private PartitionClient partitions;

  /** Three partitions. A read counts as 100 RU. */
  private void create(String key, int throughput) {
    Headers options =
        new Headers()
            .set(Header.OFFER_THROUGHPUT, throughput)
            .set(Header.INITIAL_PARTITIONS, 3)
            .set(Header.LOAD_SCALE, 100);
    container = SERVER.newContainer(key, "{}", options);
    partitions = new PartitionClient(container);
  }

  private static PartitionKey key(String... levels) {
    return PartitionKey.fromJson(JsonArray.ofStrings(List.of(levels)));
  }

  private void read(int times, String... levels) {
    for (int i = 0; i < times; i++) {
      container.readItem(key(levels), "absent", new Headers()).join();
    }
  }

  private int store(String tenant, String user, int chars) {
    JsonObject item =
        json("{'id':'a','t':'%s','u':'%s','x':'%s'}", tenant, user, "x".repeat(chars));
    Headers unbudgeted = new Headers().set(Header.SKIP_BUDGET, "true");
    return container.createItem(key(tenant, user), item, unbudgeted).join().orThrow().body().length;
  }

  @Test
  void aHotKeyIsNamedWithItsNeighbourAndItsRemedy() {
    create("/t", 6000);
    read(5, "Apex");
    read(2, "Cirrus");
    read(28, "Dynamo");
    read(3, "Cirrus");

    PartitionReport report = partitions.report();
    assertThat(report.partitions())
        .extracting(Physical::use)
        .containsExactly(
            new Use(500, 500, 0.25, 5, 0), new Use(0, 0, 0, 0, 0), new Use(2000, 2000, 1, 20, 13));
    assertThat(report.busiest())
        .containsExactly(
            new BusyKey(key("Dynamo").toJson(), List.of(2), 1800, 10),
            new BusyKey(key("Apex").toJson(), List.of(0), 500, 0),
            new BusyKey(key("Cirrus").toJson(), List.of(2), 200, 3));
    assertThat(report.findings())
        .extracting(Finding::message)
        .containsExactly(
            "Physical partition 2 is hot: it peaked at 100% of its 2,000 RU/s and throttled 39% of"
                + " its requests, while no other passed 25%. The cause is [\"Dynamo\"], which"
                + " spends 90% of its units. Its neighbour [\"Cirrus\"] is throttled with it. Give"
                + " the partition more RU/s, by redistributing or by raising the throughput.");

    partitions.redistribute(Map.of(2, 4000));
    CLOCK.advance(SECOND);
    read(33, "Dynamo");
    assertThat(partitions.report().findings()).isEmpty();
  }

  @Test
  void anEvenOverloadIsNotBlamedOnAKey() {
    create("/t", 3000);
    IntStream.range(0, 90).forEach(i -> read(1, "k" + i));
    assertThat(partitions.report().findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.OVERLOADED);
  }

  @Test
  void keysAndPrefixesAreRankedByExactSizeAndCanBeNarrowed() {
    create("/t,/u", 3000);
    long apex = store("Apex", "ann", 900) + store("Apex", "bob", 800) + store("Apex", "cy", 10);
    long dynamo = store("Dynamo", "dee", 1500);
    read(2, "Apex", "bob");
    read(1, "Dynamo", "dee");

    PartitionReport all = partitions.report(new ReportOptions(60, 2, null, key()));
    assertThat(all.logicalPartitions()).isEqualTo(4);
    assertThat(all.largest())
        .extracting(each -> PartitionKey.fromJson(each.key()), LargeKey::items)
        .containsExactly(
            tuple(key("Apex"), 3L),
            tuple(key("Dynamo"), 1L),
            tuple(key("Dynamo", "dee"), 1L),
            tuple(key("Apex", "ann"), 1L));
    assertThat(all.largest()).extracting(LargeKey::bytes).startsWith(apex, dynamo, dynamo);

    PartitionReport ofApex = partitions.report(new ReportOptions(60, 5, null, key("Apex")));
    assertThat(ofApex.logicalPartitions()).isEqualTo(3);
    assertThat(ofApex.busiest())
        .extracting(BusyKey::key)
        .containsExactly(key("Apex").toJson(), key("Apex", "bob").toJson());
    assertThat(partitions.report(new ReportOptions(60, 5, 2, key())).largest())
        .extracting(LargeKey::bytes)
        .containsExactly(dynamo, dynamo);
  }

  @Test
  void theHistoryKeepsEachSecondAcrossSplitsAndMergesAndThenForgets() {
    create("/t", 3000);
    long start = CLOCK.millis() / 1000;
    read(12, "Dynamo");
    CLOCK.advance(SECOND.multipliedBy(20));
    partitions.split(2);
    partitions.merge(null, false);
    partitions.setThroughput(5000);
    read(1, "Dynamo");

    History history = partitions.history(60);
    assertThat(history.partitions())
        .extracting(History.Track::id, History.Track::retired, History.Track::samples)
        .containsExactly(
            tuple(5, false, List.of(new History.Sample(start + 20, 100, 1, 0, 5000))),
            tuple(2, true, List.of(new History.Sample(start, 1000, 10, 2, 1000))));
    assertThat(history.events())
        .extracting(History.Event::kind, History.Event::parents, History.Event::children)
        .containsExactly(
            tuple(History.Kind.SPLIT, List.of(2), List.of(3, 4)),
            tuple(History.Kind.MERGE, List.of(0, 1, 3, 4), List.of(5)),
            tuple(History.Kind.THROUGHPUT, List.of(), List.of()));
    assertThat(partitions.report().busiest())
        .containsExactly(new BusyKey(key("Dynamo").toJson(), List.of(5), 1100, 2));

    CLOCK.advance(Duration.ofMinutes(15));
    assertThat(partitions.history(900).events()).isEmpty();
    assertThat(partitions.history(900).partitions()).allMatch(track -> track.samples().isEmpty());
    assertThat(partitions.report().busiest()).isEmpty();
  }

  @Test
  void theSketchFindsOneBusyKeyAmongManyAndKeepsFewRows() {
    var sketch = new KeySketch();
    for (int i = 0; i < 200_000; i++) {
      PartitionKey key = key(i % 10 == 0 ? "busy" : "k" + i);
      sketch.add(new LogicalKey(key, HashScheme.V2.hash(key)), 1);
    }
    assertThat(sketch.heaviest()).containsOnlyKeys(key("busy"));
    assertThat(sketch.heaviest().get(key("busy"))).isBetween(12_000L, 22_000L);
  }

  @Test
  void metricsNeedTheTokenAndHoldNoKeys() throws Exception {
    create("/t", 3000);
    read(12, "Dynamo");
    String labels =
        "{container=\"" + container.name().container() + "\",database=\"db\",range=\"2\"} ";

    assertThat(get("/_orrery/metrics", "Bearer sesame").body())
        .contains(
            "orrery_partition_ru_total" + labels + "1000.0",
            "orrery_partition_throttled_total" + labels + "2.0",
            "orrery_partition_budget_ru" + labels + "1000.0")
        .doesNotContain("Dynamo");
    assertThat(get("/_orrery/metrics", "Bearer sesam").statusCode()).isEqualTo(401);
    assertThat(get("/_orrery/metrics", "").statusCode()).isEqualTo(401);
    assertThat(
            get(container.name().orreryPath("partitions").toString(), "Bearer sesame").statusCode())
        .isEqualTo(401);
    assertThat(SERVER.client().call(Verb.GET, ResourcePath.of("metrics").inOrreryApi()).text())
        .contains("orrery_partition_items");
  }

  private static HttpResponse<String> get(String path, String authorization) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(SERVER.endpoint().resolve(path))
            .version(HttpClient.Version.HTTP_1_1)
            .header("authorization", authorization)
            .build();
    return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          split        | {}                                | 400
          split        | {'range':9}                       | 404
          split        | {'range':0,'at':'zz'}             | 400
          split        | {'range':0,'at':'3F'}             | 400
          merge        | {'to':0}                          | 400
          merge        | {'dryrun':true}                   | 400
          merge        | []                                | 400
          redistribute | {}                                | 400
          redistribute | {'targets':{'0':null}}            | 400
          redistribute | {'targets':{'x':100}}             | 400
          redistribute | {'targets':{'0':500},'equal':true} | 400
          """)
  void aBadRequestChangesNothing(String action, String body, int status) {
    create("/t", 3000);
    byte[] bytes = Json.toBytes(Json.parse(body.replace('\'', '"')));
    ResourcePath path = container.name().orreryPath(action);
    assertThat(SERVER.client().send(Verb.POST, path, new Headers(), bytes).join().status())
        .isEqualTo(status);
    assertThat(partitions.history(60).events()).isEmpty();
  }
}
