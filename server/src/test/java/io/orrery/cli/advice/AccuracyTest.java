package io.orrery.cli.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.orrery.advisor.Advisor;
import io.orrery.advisor.Origin;
import io.orrery.advisor.Question;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Verification;
import io.orrery.model.JsonObject;
import io.orrery.partition.Price;
import io.orrery.testing.DataSets;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.traffic.Keying;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A prediction from a random tenth of the data, beside a real run on the whole. */
class AccuracyTest {
  private static final int ITEMS = 5000;

  /** A workload on a key, and whether it is meant to be throttled by 10% to 60%. */
  private record Case(
      Supplier<List<JsonObject>> data, String key, boolean throttled, String workload) {}

  private static Named<Case> named(
      String name,
      Supplier<List<JsonObject>> data,
      String key,
      boolean throttled,
      String capacity,
      String... operations) {
    String workload = "{" + capacity + ", operations: [{" + String.join("}, {", operations) + "}]}";
    return Named.of(name, new Case(data, key, throttled, workload));
  }

  static Stream<Named<Case>> throttled() {
    return Stream.of(
        named(
            "a busy tenant",
            () -> DataSets.tenants(ITEMS),
            "/TenantId",
            true,
            "throughput: 30000, partitions: 3",
            "perSecond: 18000, read: [/id, /TenantId], hot: {path: /TenantId, value: D, share: 0.8}"),
        named(
            "a hierarchy before any split",
            () -> DataSets.tenants(ITEMS),
            "/TenantId,/UserId",
            true,
            "throughput: 12000",
            "perSecond: 6000, read: [/id, /TenantId, /UserId]",
            "perSecond: 200, update: [/text]",
            "perSecond: 500, query: 'SELECT * FROM c WHERE c.TenantId = @t AND c.UserId = @u'"),
        named(
            "a stream keyed on its day",
            () -> DataSets.readings(ITEMS),
            "/day",
            true,
            "throughput: 20000, mode: autoscale",
            "perSecond: 2000, create: true",
            "perSecond: 1000, read: [/id, /day]"),
        named(
            "reads that become queries",
            () -> DataSets.customers(ITEMS),
            "/username",
            true,
            "throughput: 18000",
            "perSecond: 2500, read: [/id]",
            "perSecond: 1500, query: 'SELECT c.email FROM c WHERE c.username = @name'"),
        named(
            "popular products",
            () -> DataSets.orders(ITEMS),
            "/product",
            true,
            "throughput: 8000, partitions: 8",
            "perSecond: 5000, read: [/id, /product]",
            "perSecond: 800, query: 'SELECT TOP 5 * FROM c WHERE c.product = @p ORDER BY c.total'",
            "perSecond: 50, batch: [/product], size: 3"));
  }

  static Stream<Named<Case>> served() {
    return Stream.of(
        named(
            "the key that cures a busy tenant",
            () -> DataSets.tenants(ITEMS),
            "/id",
            false,
            "throughput: 30000, partitions: 3",
            "perSecond: 18000, read: [/id, /TenantId], hot: {path: /TenantId, value: D, share: 0.8}"),
        named(
            "buckets",
            () -> DataSets.tenants(ITEMS),
            "/TenantId%8",
            false,
            "throughput: 18000",
            "perSecond: 2000, read: [/id, /TenantId]",
            "perSecond: 100, delete: [/id]",
            "perSecond: 100, query: 'SELECT TOP 10 c.id FROM c WHERE c.TenantId = @t'"),
        named(
            "ranges, arrays and aggregates",
            () -> DataSets.orders(ITEMS),
            "/customer",
            false,
            "throughput: 12000",
            "perSecond: 200, query: 'SELECT * FROM c WHERE c.customer = @c AND c.total > @least'",
            "perSecond: 100, query: 'SELECT VALUE COUNT(1) FROM c WHERE c.customer IN (@a, @b)'",
            "perSecond: 10, query: 'SELECT c.id FROM c WHERE c.product = @p'",
            "perSecond: 20, query: 'SELECT TOP 20 * FROM c WHERE ARRAY_CONTAINS(c.tags, @tag)'",
            "perSecond: 500, read: [/id, /customer]"),
        named(
            "CosmicWorks",
            () -> DataSets.shared("cosmicworks-customers/salesOrder.json"),
            "/customerId",
            false,
            "throughput: 12000",
            "perSecond: 300, query: 'SELECT * FROM c WHERE c.customerId = @c'",
            "perSecond: 20, create: true"),
        named(
            "volcanoes",
            () -> DataSets.shared("volcanoes/volcanoes.json"),
            "/Country,/id",
            false,
            "throughput: 12000",
            "perSecond: 200, query: 'SELECT c.Elevation FROM c WHERE c.Country = @c'",
            "perSecond: 50, query: 'SELECT c.Type, COUNT(1) AS n FROM c WHERE c.Country = @c GROUP BY c.Type'",
            "perSecond: 500, read: [/id, /Country]"));
  }

  @ParameterizedTest
  @MethodSource({"throttled", "served"})
  void aTenthPredictsTheWhole(Case test) {
    List<JsonObject> whole = test.data().get();
    var random = new Random(Long.getLong("seed", 1));
    List<JsonObject> tenth = whole.stream().filter(item -> random.nextInt(10) == 0).toList();
    Workload workload =
        WorkloadReader.parse(test.workload(), "the workload")
            .withSize((long) whole.size(), null, List.of());
    var question =
        new Question(
            tenth::forEach,
            workload,
            false,
            Origin.files(null),
            List.of(Keying.parse(test.key())),
            false,
            Price.LIST,
            LocalDate.EPOCH);
    Candidate candidate = new Advisor(question).advise().candidates().get(0);
    Candidate.Usage predicted = Objects.requireNonNull(candidate.traffic());

    Verification run;
    try (var verifier =
        new Verifier(
            whole::forEach, whole.size(), JsonObject.EMPTY, workload, List.of(candidate))) {
      run = verifier.verify(candidate);
    }
    Verification.Figures measured = run.total().measured();
    assertThat(run.failures()).isEmpty();
    assertThat(predicted.ruPerSecond() / workload.perSecond())
        .isCloseTo(measured.ru(), withinPercentage(10));
    assertThat(predicted.throttledShare()).isCloseTo(measured.throttledShare(), within(0.05));
    assertThat(measured.throttledShare())
        .isBetween(test.throttled() ? 0.1 : 0, test.throttled() ? 0.6 : 0.01);
  }
}
