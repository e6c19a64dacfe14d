package io.orrery.advisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Finding;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.partition.KeyDefinition;
import io.orrery.testing.DataSets;
import io.orrery.testing.TestServer;
import io.orrery.workload.sample.SampleItem;
import io.orrery.workload.traffic.Keying;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindingsTest {
  private static final String CREATES = "operations: [{perSecond: 100, create: true}]";

  private static Candidate only(List<JsonObject> items, String workload, String key) {
    return Asking.judge(items, workload, key).candidates().get(0);
  }

  private static Candidate.Usage usage(List<JsonObject> items, String workload, String key) {
    return Objects.requireNonNull(only(items, workload, key).traffic());
  }

  @Test
  void pathsAreRuledOutWithTheirReasons() {
    List<JsonObject> items =
        DataSets.generate(
            400,
            (random, number) ->
                TestServer.json(
                    "{'id':'%d','shop':'s%d','kind':'k%d','tags':[1],'state':{'name':'new'}%s}",
                    number / 4,
                    number % 4,
                    random.nextInt(3),
                    number % 3 == 0 ? ",\"coupon\":1" : ""));
    Advice advice =
        Asking.advise(items, "operations: [{name: ship, perSecond: 1, update: [/state]}]");
    assertThat(
            advice.ruledOut().stream()
                .map(Advice.RuledOut::reason)
                .collect(Collectors.joining("\n")))
        .contains(
            "/tags is an array or an object",
            "/coupon is missing or null in 66.5%",
            "/state/name is changed by 'ship'")
        .containsPattern("Ids would collide: .* same /kind\\.")
        .containsPattern("Ids would collide: .* same /id\\.");
    assertThat(advice.candidates()).allMatch(candidate -> candidate.key().contains("/shop"));
  }

  @Test
  void sizesAreExactBeyondTheSample() {
    List<JsonObject> items =
        DataSets.generate(
            15_000,
            (random, number) ->
                JsonObject.builder()
                    .put("id", "i" + (100_000 + number))
                    .put("a", number % 10 < 3 ? 1000 : 1000 + number % 1000)
                    .build());
    Candidate.Storage storage = only(items, "", "/a").storage();
    assertThat(storage.distinct()).isCloseTo(701, within(3L));
    assertThat(storage.largest().get(0).bytes())
        .isEqualTo(4500L * SampleItem.storedBytes(items.get(0)));
  }

  @Test
  void aFillDateIsARangeAroundTheArithmetic() {
    List<JsonObject> items = DataSets.tenants(2000);
    double bytesOfA =
        items.stream()
            .filter(item -> item.requiredString("TenantId").equals("A"))
            .mapToInt(SampleItem::storedBytes)
            .sum();
    double days = Limits.LOGICAL_PARTITION_BYTES / (100 * bytesOfA / items.size()) / 86_400;
    Candidate.Fill fill =
        Objects.requireNonNull(only(items, CREATES, "/TenantId").storage().fills());
    assertThat(fill.months() * 730 / 24).isCloseTo(days, withinPercentage(1));
    assertThat(Asking.TODAY.plusDays(Math.round(days)))
        .isStrictlyBetween(LocalDate.parse(fill.earliest()), LocalDate.parse(fill.latest()));
    assertThat(only(items, "ttl: 86400\n" + CREATES, "/TenantId").storage().fills()).isNull();
  }

  @Test
  void customersMultiplyAndCitiesDoNot() {
    assertThat(only(DataSets.orders(1200), "items: 1200000", "/customer").storage().distinct())
        .isCloseTo(100_000, withinPercentage(2));
    assertThat(
            only(DataSets.customers(1200), "items: 1200000", "/address/city").storage().distinct())
        .isEqualTo(6);
  }

  @Test
  void statedSizesOverrideTheSample() {
    String workload =
        "{storage: 100 GB, sizes: [{path: /TenantId, distinct: 4000, largest: 0.15}]}";
    Candidate.Storage storage = only(DataSets.tenants(2000), workload, "/TenantId").storage();
    assertThat(storage.distinct()).isEqualTo(4000);
    assertThat(storage.largest().get(0).share()).isCloseTo(0.15, within(0.01));
    assertThat(storage.largest().get(1).share()).isLessThan(0.01);
  }

  @Test
  void valuesThatTheSampleLacksFillUpToo() {
    List<JsonObject> items = DataSets.customers(1000);
    double few =
        Objects.requireNonNull(only(items, CREATES, "/favoriteColor").storage().fills()).months();
    String more = "sizes: [{path: /favoriteColor, distinct: 60}]\n" + CREATES;
    assertThat(
            Objects.requireNonNull(only(items, more, "/favoriteColor").storage().fills()).months())
        .isCloseTo(10 * few, withinPercentage(1));
  }

  @Test
  void aReadBecomesAQueryUnlessTheCallerKnowsTheKey() {
    String workload =
        "{throughput: 30000, operations: [{perSecond: 1, read: [/id]}, {perSecond: 1, read: [/id, /UserId]}]}";
    assertThat(usage(DataSets.tenants(400), workload, "/UserId").operations())
        .extracting(
            operation ->
                operation.route()
                    + " "
                    + Math.round(operation.partitions())
                    + " "
                    + operation.becomesQuery())
        .containsExactly("FAN_OUT 5 true", "POINT 1 false");
  }

  @Test
  void aSplitByStorageSpreadsATenantOfAHierarchy() {
    String workload =
        """
        throughput: 30000
        partitions: 3
        operations: [{perSecond: 11000, read: [/id, /TenantId], hot: {path: /TenantId, value: A, share: 1}}]
        """;
    assertThat(usage(DataSets.tenants(1000), workload, "/TenantId,/id").hottestRu())
        .isCloseTo(11_000, withinPercentage(1));
    Candidate grown = only(DataSets.tenants(1000), workload + "storage: 400 GB", "/TenantId,/id");
    assertThat(grown.partitions())
        .allMatch(partition -> partition.bytes() <= Limits.PHYSICAL_PARTITION_BYTES * 1.02);
    assertThat(Objects.requireNonNull(grown.traffic()).hottestRu()).isLessThan(3000);
  }

  @Test
  void theLeastThroughputJustServes() {
    String operations = "partitions: 4\noperations: [{perSecond: 3000, read: [/id, /TenantId]}]";
    List<JsonObject> items = DataSets.tenants(500);
    int least = Objects.requireNonNull(usage(items, operations, "/TenantId").leastThroughput());
    assertThat(usage(items, operations + "\nthroughput: " + least, "/TenantId").throttledShare())
        .isZero();
    assertThat(
            usage(items, operations + "\nthroughput: " + (least - 100), "/TenantId")
                .throttledShare())
        .isPositive();
    assertThat(usage(items, operations.replace("3000", "30000"), "/TenantId").leastThroughput())
        .isNull();
  }

  @Test
  void aHotValueNeedNotBeInTheSample() {
    String workload =
        "operations: [{perSecond: 1000, create: true, hot: {path: /TenantId, value: Z, share: 0.9}}]";
    Candidate.Usage usage = usage(DataSets.tenants(500), workload, "/TenantId");
    assertThat(usage.busiestValue()).hasToString("[\"Z\"]");
    assertThat(usage.busiestShare()).isCloseTo(0.9, within(0.01));
  }

  @Test
  void brokenBatchesAndUniqueKeysAreNamed() {
    Advice advice =
        Asking.advise(
            DataSets.tenants(400),
            "{uniqueKeys: [[/TenantId, /text]], operations: [{name: invite, perSecond: 1, batch: [/TenantId], size: 3}]}");
    assertThat(Asking.sentences(Asking.candidate(advice, "/UserId")))
        .contains("breaks the batch 'invite'", "breaks the unique key /TenantId and /text");
    assertThat(Asking.sentences(Asking.candidate(advice, "/TenantId")))
        .doesNotContain("breaks")
        .contains("only 6 values", "merge", "redistribute");
  }

  @Test
  void narrowSamplesAreWarnedOf() {
    List<JsonObject> readings = DataSets.readings(3000);
    assertThat(Asking.judge(readings, "", "/id").warnings()).isEmpty();
    assertThat(Asking.judge(readings.subList(0, 300), "", "/id").warnings())
        .singleElement()
        .asString()
        .contains("narrow slice of time");
    KeyDefinition device = Keying.parse("/device").source();
    List<JsonObject> firstRange =
        readings.stream()
            .filter(item -> device.scheme().fraction(device.hash(device.keyOf(item))) < 0.25)
            .toList();
    assertThat(Asking.judge(firstRange, "", "/id").warnings())
        .singleElement()
        .asString()
        .contains("narrow slice of hashes", "/device");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'2025-03-%02d'",
        "'%02d/03/2025'",
        "'3/%d/2025'",
        "202503%02d",
        "'2025-03-01T%02d'",
        "'2025-W%02d'",
        "17400000%02d"
      })
  void datesAreKnownInAnySpelling(String form) {
    List<JsonObject> items =
        DataSets.generate(
            300,
            (random, number) ->
                TestServer.json("{'id':'%d','a':" + form + "}", number, 1 + random.nextInt(20)));
    assertThat(Asking.faults(only(items, "", "/a"))).contains(Finding.Kind.CURRENT_WRITES);
    assertThat(Asking.faults(only(items, "sizes: [{path: /a, current: false}]", "/a"))).isEmpty();
  }

  @Test
  void aMisspeltPathOrAnUnboundParameterIsRefused() {
    List<JsonObject> items = DataSets.tenants(100);
    assertThatThrownBy(
            () ->
                Asking.advise(items, "operations: [{name: get, perSecond: 1, read: [/tenantid]}]"))
        .hasMessageContaining("No item has /tenantid");
    assertThatThrownBy(
            () ->
                Asking.advise(items, "operations: [{perSecond: 1, query: SELECT TOP @n * FROM c}]"))
        .hasMessageContaining("parameters: {n: 10}");
  }
}
