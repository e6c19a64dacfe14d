package io.orrery.advisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Finding;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.testing.DataSets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The keys that the advisor picks unprompted, with the properties' own names and with others. */
class PicksTest {
  enum Names {
    OWN,
    SCRAMBLED;

    private static final Pattern NAME = Pattern.compile("(?<=/|\\bc\\.)\\w+");

    /** A path, or the paths and property references of a workload. */
    String of(String text) {
      return NAME.matcher(text).replaceAll(name -> name(name.group()));
    }

    private String name(String own) {
      return this == OWN || own.equals("id")
          ? own
          : "p" + Integer.toHexString(own.hashCode() * 0x9E3779B9);
    }

    private JsonValue of(JsonValue value) {
      if (!(value instanceof JsonObject object)) {
        return value;
      }
      JsonObject.Builder renamed = JsonObject.builder();
      object.members().forEach((own, member) -> renamed.put(name(own), of(member)));
      return renamed.build();
    }

    Advice advise(List<JsonObject> items, String workload) {
      return Asking.advise(
          items.stream().map(item -> (JsonObject) of(item)).toList(), of(workload));
    }
  }

  private static Candidate best(Advice advice) {
    return advice.candidates().get(0);
  }

  @ParameterizedTest
  @EnumSource
  void customersGotByIdAreKeyedOnId(Names names) {
    Advice advice =
        names.advise(
            DataSets.customers(400),
            """
            items: 50000000
            throughput: 30000
            operations:
              - {name: get, perSecond: 900, read: [/id]}
              - {name: sign up, perSecond: 5, create: true}
              - {name: edit, perSecond: 20, update: [/email]}
              - {name: by colour, perSecond: 2, query: "SELECT * FROM c WHERE c.favoriteColor = @colour"}
            """);
    assertThat(best(advice).paths()).containsExactly("/id");
    assertThat(advice.secondaryIndex()).isNull();
    assertThat(advice.ruledOut()).extracting(Advice.RuledOut::key).contains(names.of("/email"));
  }

  @ParameterizedTest
  @EnumSource
  void usersQueriedByNameAreKeyedOnIt(Names names) {
    Advice advice =
        names.advise(
            DataSets.customers(400),
            """
            operations:
              - {perSecond: 200, query: "SELECT * FROM c WHERE c.username = @name"}
              - {perSecond: 20, query: "SELECT * FROM c WHERE c.username IN (@a, @b)"}
              - {perSecond: 2, query: "SELECT * FROM c WHERE c.favoriteColor = @colour"}
            """);
    assertThat(best(advice).paths()).containsExactly(names.of("/username"));
  }

  @ParameterizedTest
  @CsvSource({
    "OWN, months: 12",
    "OWN, storage: 100 GB",
    "SCRAMBLED, storage: 100 GB",
    "OWN, throughput: 30000"
  })
  void aHugeTenantThatIsQueriedGetsAHierarchy(Names names, String setting) {
    Advice advice =
        names.advise(
            DataSets.tenants(600),
            setting
                + """

                operations:
                  - {perSecond: 100, create: true}
                  - {perSecond: 300, read: [/id, /TenantId]}
                  - {perSecond: 10, query: "SELECT TOP 50 * FROM c WHERE c.TenantId = @tenant"}
                """);
    assertThat(best(advice).paths()).hasSizeGreaterThan(1).startsWith(names.of("/TenantId"));
    Candidate tenant = Asking.candidate(advice, names.of("/TenantId"));
    assertThat(Asking.faults(tenant)).contains(Finding.Kind.STORAGE);
    assertThat(Asking.sentences(tenant)).contains("\"A\"");
  }

  @Test
  void aTenantTooBusyForOnePartitionIsLoadedBeforeTheThroughputIsRaised() {
    Advice advice =
        Asking.advise(
            DataSets.tenants(600),
            "operations: [{perSecond: 1200, query: SELECT * FROM c WHERE c.TenantId = @t}]");
    assertThat(best(advice).paths()).hasSizeGreaterThan(1).startsWith("/TenantId");
    assertThat(best(advice).command()).contains("--throughput 6000 && orrery throughput");
  }

  @ParameterizedTest
  @EnumSource
  void aBusyTenantIsNotCuredByAHierarchy(Names names) {
    Advice advice =
        names.advise(
            DataSets.tenants(600),
            """
            throughput: 30000
            partitions: 3
            operations:
              - {perSecond: 18000, read: [/id, /TenantId], hot: {path: /TenantId, value: D, share: 0.8}}
              - {perSecond: 5, query: "SELECT TOP 10 * FROM c WHERE c.TenantId = @tenant"}
            """);
    assertThat(best(advice).paths()).containsExactly("/id");
    assertThat(Asking.sentences(Asking.candidate(advice, names.of("/TenantId,/id"))))
        .contains("throttled", "until a split divides them");
  }

  @ParameterizedTest
  @EnumSource
  void heavyReadsByTwoPathsGetASecondaryIndex(Names names) {
    Advice advice =
        names.advise(
            DataSets.customers(400),
            """
            items: 900000000
            operations:
              - {name: write, perSecond: 1000, create: true}
              - {name: get, perSecond: 8000, read: [/id]}
              - {name: log in, perSecond: 2000, query: "SELECT * FROM c WHERE c.email = @email"}
            """);
    Advice.SecondaryIndex index = Objects.requireNonNull(advice.secondaryIndex());
    assertThat(index.sourceKey()).isEqualTo("/id");
    assertThat(index.paths()).containsExactly(names.of("/email"));
    assertThat(index.operations()).containsExactly("log in");
    assertThat(index.message()).containsAnyOf("the index is cheaper", "no throughput serves");
  }

  @ParameterizedTest
  @CsvSource({
    "OWN, months: 12",
    "OWN, items: 50000000",
    "SCRAMBLED, items: 50000000",
    "OWN, throughput: 30000"
  })
  void ordersReadByCustomerAreKeyedOnTheCustomer(Names names, String setting) {
    Advice advice =
        names.advise(
            DataSets.shared("cosmicworks-customers/salesOrder.json"),
            setting
                + """

                operations:
                  - {perSecond: 300, query: "SELECT * FROM c WHERE c.customerId = @customer"}
                  - {perSecond: 50, create: true}
                """);
    assertThat(best(advice).paths()).containsExactly(names.of("/customerId"));
    assertThat(best(advice).sound()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void theDayOfAWriteHeavyStreamIsRejected(Names names) {
    Advice advice =
        names.advise(
            DataSets.readings(600),
            """
            operations:
              - {perSecond: 500, create: true}
              - {perSecond: 20, query: "SELECT TOP 10 * FROM c WHERE c.day = @day"}
            """);
    assertThat(best(advice).paths()).doesNotContain(names.of("/day"));
    Candidate day = Asking.candidate(advice, names.of("/day"));
    assertThat(Asking.faults(day)).contains(Finding.Kind.CURRENT_WRITES);
    assertThat(day.storage().busiestWriteShare()).isCloseTo(1, within(1e-6));
  }

  @ParameterizedTest
  @EnumSource
  void theCountryOfVolcanoesAtScaleIsRejected(Names names) {
    Advice advice =
        names.advise(
            DataSets.shared("volcanoes/volcanoes.json"),
            """
            storage: 200 GB
            operations: [{perSecond: 100, query: "SELECT TOP 10 * FROM c WHERE c.Country = @country"}]
            """);
    Candidate country = Asking.candidate(advice, names.of("/Country"));
    assertThat(Asking.faults(country)).containsExactly(Finding.Kind.STORAGE);
    assertThat(Asking.sentences(country)).contains("United States");
    assertThat(best(advice).paths()).hasSizeGreaterThan(1).startsWith(names.of("/Country"));
  }
}
