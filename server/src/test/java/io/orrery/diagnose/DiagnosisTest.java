package io.orrery.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.orrery.advisor.report.Advice;
import io.orrery.diagnose.SummedLog.Spelling;
import io.orrery.diagnose.findings.Diagnosis;
import io.orrery.diagnose.findings.PartitionFigures;
import io.orrery.diagnose.remedy.Remedy;
import io.orrery.diagnose.remedy.Remedy.Kind;
import io.orrery.diagnose.remedy.Remedy.Outcome;
import io.orrery.model.JsonRecords;
import io.orrery.model.JsonString;
import io.orrery.partition.report.Finding;
import io.orrery.testing.TestServer;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a diagnosis finds and advises, on loads whose answers can be worked out by hand. */
class DiagnosisTest {
  private static final String CONTOSO = "[\"Contoso\"]";
  private static final String FABRIKAM = "[\"Fabrikam\"]";

  @TempDir Path folder;

  private List<Path> write(SummedLog log) throws IOException {
    return log.write(folder, Spelling.PLAIN);
  }

  private static SummedLog hotTenant() {
    return new SummedLog()
        .ask(0, 4000, 0, 60, Map.of("[0]", 500))
        .ask(1, 4000, 0, 60, Map.of(CONTOSO, 5000, FABRIKAM, 1000));
  }

  private static Map<String, Integer> crowd(String template, int count, int ruEach) {
    return IntStream.range(0, count)
        .boxed()
        .collect(Collectors.toMap(template::formatted, number -> ruEach));
  }

  private static Remedy remedy(Diagnosis diagnosis, Kind kind) {
    return diagnosis.remedies().stream()
        .filter(each -> each.kind() == kind)
        .findFirst()
        .orElseThrow();
  }

  @Test
  void quietContainerNeedsNothing() throws IOException {
    Diagnosis diagnosis =
        Cli.diagnose(
            write(new SummedLog().ask(0, 4000, 0, 60, Map.of(CONTOSO, 500))), "--throughput", 4000);

    assertThat(diagnosis.findings()).isEmpty();
    assertThat(diagnosis.remedies()).isEmpty();
  }

  @Test
  void budgetsAreInferredAndEveryRemedyIsPriced() throws IOException {
    Diagnosis diagnosis = Cli.diagnose(write(hotTenant()));

    assertThat(diagnosis.throughput()).isEqualTo(8000);
    assertThat(diagnosis.monthlyCost()).isEqualTo(Math.round(80 * 0.008 * 730));
    assertThat(diagnosis.throttledShare()).isCloseTo(2000.0 / 6500, within(0.005));
    assertThat(diagnosis.remedies())
        .extracting(Remedy::kind)
        .startsWith(Kind.REDISTRIBUTE)
        .containsExactlyInAnyOrder(Kind.values());
    assertThat(diagnosis.remedies().get(0).targets().get(1)).isBetween(6000, 7500);
    assertThat(remedy(diagnosis, Kind.MORE_THROUGHPUT).throughput()).isBetween(12_000, 13_500);
    assertThat(diagnosis.notes()).anyMatch(note -> note.startsWith("Demand is an estimate"));
  }

  @Test
  void causeIsTheKeyOfTheHotSecondsAndNotTheBusiestOfTheDay() throws IOException {
    SummedLog log =
        new SummedLog()
            .ask(0, 4000, 0, 600, Map.of(FABRIKAM, 1500))
            .ask(0, 4000, 600, 640, Map.of(FABRIKAM, 1500, CONTOSO, 6000));

    Diagnosis diagnosis = Cli.diagnose(write(log));

    assertThat(diagnosis.findings().get(0).key()).hasToString(CONTOSO);
    assertThat(diagnosis.partitions().get(0).spells())
        .containsExactly(new PartitionFigures.Spell("2026-03-14 12:09:40", "2026-03-14 12:10:19"));
  }

  @Test
  void movingOneTenantDoesNotCureAnothersSpell() throws IOException {
    SummedLog log =
        new SummedLog()
            .ask(0, 4000, 0, 70, Map.of(CONTOSO, 8000))
            .ask(0, 4000, 300, 350, Map.of(FABRIKAM, 8000));

    Remedy move = remedy(Cli.diagnose(write(log)), Kind.MOVE_TENANT);

    assertThat(move.outcome()).isEqualTo(Outcome.HELPS);
    assertThat(move.throttledShare()).isCloseTo(0.5 * 50 / 120, within(0.02));
  }

  @Test
  void busyPrefixIsNamedAndCanBeSplit() throws IOException {
    Map<String, Integer> users = crowd("[\"Contoso, Ltd\",\"user%d\"]", 700, 20);
    SummedLog log =
        new SummedLog()
            .ask(0, 10_000, 0, 10, users)
            .ask(1, 10_000, 0, 10, Map.of("[\"Fabrikam\",\"bob\"]", 100));

    Diagnosis diagnosis = Cli.diagnose(write(log), "--throughput", 20_000);

    assertThat(diagnosis.verdict()).contains("the prefix [\"Contoso, Ltd\"]");
    assertThat(diagnosis.remedies().get(0).kind()).isEqualTo(Kind.SPLIT);
    assertThat(diagnosis.remedies().get(0).outcome()).isEqualTo(Outcome.CURES);
  }

  @Test
  void evenOverloadNeedsMoreThroughputWhichRaisesTheMinimumForGood() throws IOException {
    var log = new SummedLog();
    IntStream.range(0, 4)
        .forEach(range -> log.ask(range, 10_000, 0, 5, crowd("[\"" + range + "-%d\"]", 500, 32)));

    Diagnosis diagnosis = Cli.diagnose(write(log), "--throughput", 40_000);

    assertThat(diagnosis.findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.OVERLOADED);
    assertThat(diagnosis.remedies().get(0).kind()).isEqualTo(Kind.MORE_THROUGHPUT);
    assertThat(diagnosis.remedies().get(0).irreversible().get(0))
        .contains("from 400 RU/s to 800 RU/s");
  }

  @Test
  void autoscaleWinsWhenThePeakIsRare() throws IOException {
    SummedLog log =
        new SummedLog()
            .ask(0, 2000, 0, 60, crowd("[%d]", 40, 100))
            .ask(0, 2000, 86_000, 86_001, Map.of(CONTOSO, 50));

    assertThat(Cli.diagnose(write(log)).remedies().get(0).kind()).isEqualTo(Kind.AUTOSCALE);
  }

  @Test
  void growingKeyGetsADateAndNoSettingHelpsIt() throws IOException {
    SummedLog log =
        new SummedLog()
            .ask(0, 4000, 0, 9, Map.of(CONTOSO, 100))
            .size(CONTOSO, 0, 10)
            .size(CONTOSO, 4, 12)
            .size(FABRIKAM, 4, 3);

    Diagnosis diagnosis = Cli.diagnose(write(log), "--throughput", 4000);

    assertThat(diagnosis.verdict()).contains(CONTOSO, "12.0 GB", "2026-04-03");
    assertThat(diagnosis.remedies())
        .filteredOn(each -> each.outcome() == Outcome.CURES)
        .extracting(Remedy::kind)
        .containsExactly(Kind.NEW_KEY, Kind.MOVE_TENANT);
  }

  @Test
  void withoutTheLogOfRequestsDemandIsCalledAnAssumption() throws IOException {
    Path units = write(hotTenant()).get(0);

    Diagnosis assumed = Cli.diagnose(units, "--throughput", 8000);
    Diagnosis told = Cli.diagnose(units, "--throughput", 8000, "--throttled", 30.8);

    assertThat(assumed.findings().get(0).key()).hasToString(CONTOSO);
    assertThat(assumed.throttlingCounted()).isFalse();
    assertThat(assumed.notes()).anyMatch(note -> note.contains("may be far higher"));
    assertThat(told.partitions())
        .filteredOn(PartitionFigures::hot)
        .singleElement()
        .satisfies(hot -> assertThat(hot.demandRu()).isCloseTo(6000, within(50.0)));
  }

  @Test
  void partitionThatSplitDuringTheLogIsNotBlamed() throws IOException {
    SummedLog log =
        new SummedLog()
            .ask(0, 10_000, 0, 60, Map.of(CONTOSO, 7000, FABRIKAM, 7000))
            .ask(1, 10_000, 60, 120, Map.of(CONTOSO, 7000))
            .ask(2, 10_000, 60, 120, Map.of(FABRIKAM, 7000));

    Diagnosis diagnosis = Cli.diagnose(write(log), "--throughput", 20_000);

    assertThat(diagnosis.physicalPartitions()).isEqualTo(2);
    assertThat(diagnosis.findings()).isEmpty();
  }

  @Test
  void oneExportMayHoldSeveralContainers() throws IOException {
    List<Path> files = write(hotTenant().of("carts").ask(0, 400, 0, 9, Map.of("[7]", 50)));

    assertThat(Cli.diagnoseAll(files).containers())
        .extracting(Diagnosis::container)
        .containsExactly("shop/orders", "shop/carts");
    assertThat(Cli.diagnose(files, "--container", "shop/carts").findings()).isEmpty();
    assertThat(Cli.run("diagnose", files, "--container", "shop/none").err())
        .contains("only shop/carts, shop/orders");
  }

  @Test
  void workloadKeepsTheRatesSkewAndSizes() throws IOException {
    Path file = folder.resolve("workload.yaml");
    Cli.run(
            "diagnose",
            write(hotTenant().size(CONTOSO, 0, 15)),
            "--storage",
            60,
            "--write-workload",
            file,
            "--partition-key",
            "/tenant")
        .succeeded();

    Workload workload = WorkloadReader.read(file);

    assertThat(workload.throughput()).isEqualTo(8000);
    assertThat(workload.perSecond()).isCloseTo(6500 / 5.5, within(5.0));
    assertThat(workload.operations().get(0).hot().get(0).value())
        .isEqualTo(new JsonString("Contoso"));
    assertThat(workload.operations().get(0).hot().get(0).share())
        .isCloseTo(5000.0 / 6500, within(0.005));
    assertThat(workload.sizes().get(0).largest()).isEqualTo(0.25);
  }

  @Test
  void advisorFindsANewKeyFromTheWorkloadAndASmallSample() throws IOException {
    SummedLog log =
        new SummedLog()
            .as("Upsert")
            .ask(0, 10_000, 0, 9, Map.of(CONTOSO, 18_000))
            .as("Query")
            .ask(1, 10_000, 0, 9, Map.of(FABRIKAM, 100));
    Path workload = folder.resolve("workload.yaml");
    Cli.run("diagnose", write(log), "--write-workload", workload, "--partition-key", "/tenant")
        .succeeded();
    List<String> items =
        IntStream.range(0, 300)
            .mapToObj(
                number ->
                    TestServer.json("{'id':'%d','tenant':'t%d'}", number, number % 30).toString())
            .toList();
    Path sample = Files.write(folder.resolve("sample.jsonl"), items);

    String json =
        Cli.run("advise", sample, "--workload", workload, "--partition-key", "/tenant", "--json")
            .succeeded()
            .out();

    Advice advice = JsonRecords.parse(json.getBytes(UTF_8), Advice.class);
    assertThat(advice.presentKey().orElseThrow().traffic().throttledShare()).isGreaterThan(0.3);
    assertThat(advice.candidates().get(0).paths()).contains("/id");
  }

  @Test
  void namesAndKeysStayTextInCommandsAndPages() throws IOException {
    SummedLog log =
        new SummedLog()
            .of("it's $HOME")
            .ask(0, 400, 0, 9, Map.of("[\"</script><b>\\u001b\"]", 900));
    Path page = folder.resolve("page.html");

    String printed = Cli.run("diagnose", write(log), "--html", page).succeeded().out();

    assertThat(printed)
        .contains("-n 'it'\\''s $HOME'", "not been run against Azure")
        .doesNotContain("\u001b");
    assertThat(Files.readString(page)).contains("\\u003c/script>").doesNotContain("<b>");
  }
}
