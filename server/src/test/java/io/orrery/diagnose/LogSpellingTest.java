package io.orrery.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.diagnose.SummedLog.Spelling;
import io.orrery.diagnose.findings.Diagnosis;
import io.orrery.diagnose.findings.PartitionFigures;
import io.orrery.model.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An export gives one diagnosis however it is spelt, or a message that names the doubt. */
class LogSpellingTest {
  @TempDir Path folder;

  private static SummedLog hotTenant() {
    return new SummedLog()
        .ask(0, 4000, 0, 40, Map.of("[\"Fabrikam\"]", 900))
        .ask(1, 4000, 0, 40, Map.of("[\"Contoso\"]", 6000, "[\"Müller; Söhne\"]", 500))
        .size("[\"Contoso\"]", 0, 16)
        .size("[\"Contoso\"]", 2, 17);
  }

  private Diagnosis plain() throws IOException {
    return Cli.diagnose(hotTenant().write(folder, Spelling.PLAIN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          M/d/yyyy, h:mm:ss.SSS a      | en-US | ,
          dd/MM/yyyy HH:mm:ss          | en-GB | ,
          d/M/yy h:mm:ss a             | en-IN | ,
          d.M.yyyy, HH:mm:ss,SSS       | de-DE | ;
          dd.MM.yyyy HH:mm:ss          | de-CH | ;
          dd/MM/yyyy HH:mm:ss          | fr-FR | ;
          d.M.yyyy H.mm.ss             | fi-FI | ;
          yyyy/MM/dd ah:mm:ss          | zh-CN | ,
          MMM d, yyyy h:mm:ss a        | en-US | ,
          EEEE d MMMM yyyy HH:mm:ss    | fr-FR | ;
          yyyy-MM-dd HH:mm:ss 'UTC'    | sv-SE | ;
          """)
  void localSpellingsGiveTheSameDiagnosis(String times, String locale, char separator)
      throws IOException {
    Spelling spelling = Spelling.of(times, Locale.forLanguageTag(locale), separator);

    assertThat(Cli.diagnose(hotTenant().write(folder, spelling))).isEqualTo(plain());
  }

  @Test
  void offsetsSerialDatesAndTheOrderOfRowsMakeNoDifference() throws IOException {
    Function<Instant, String> offset =
        time ->
            time.atOffset(java.time.ZoneOffset.ofHoursMinutes(5, 30)).plusNanos(1000).toString();
    Function<Instant, String> serial =
        time -> Words.format("%.6f", time.getEpochSecond() / 86_400.0 + 25_569);

    for (Function<Instant, String> times : List.of(offset, serial)) {
      var spelling = new Spelling("timegenerated", times, Spelling.PLAIN.number(), '\t');
      assertThat(Cli.diagnose(hotTenant().shuffled().write(folder, spelling))).isEqualTo(plain());
    }
  }

  @Test
  void dateThatReadsBothWaysNeedsItsOrder() throws IOException {
    SummedLog log =
        new SummedLog()
            .startingAt(Instant.parse("2026-03-04T10:00:00Z"))
            .ask(0, 400, 0, 9, Map.of("[1]", 900));
    List<Path> files = log.write(folder, Spelling.of("M/d/yyyy, h:mm:ss a", Locale.US, ','));

    assertThat(Cli.run("diagnose", files).err())
        .contains("ru.csv:2", "'3/4/2026' is ambiguous", "--date-order");
    assertThat(Cli.diagnose(files, "--date-order", "mdy").from()).isEqualTo("2026-03-04 10:00:00");
  }

  @Test
  void laterDateSettlesTheOrderOfAnEarlierOne() throws IOException {
    SummedLog log =
        new SummedLog()
            .startingAt(Instant.parse("2026-03-12T23:59:55Z"))
            .ask(0, 400, 0, 9, Map.of("[1]", 900));

    assertThat(
            Cli.diagnose(log.write(folder, Spelling.of("dd/MM/yyyy HH:mm:ss", Locale.UK, ',')))
                .from())
        .isEqualTo("2026-03-12 23:59:55");
  }

  @Test
  void numberThatReadsBothWaysNeedsItsMark() throws IOException {
    Path file =
        write(
            "ru.csv",
            "TimeGenerated;PartitionKeyRangeId;PartitionKey;RequestCharge\n2026-03-14 12:00:01;0;[1];1.234\n");

    assertThat(Cli.run("diagnose", file).err()).contains("'1.234' is ambiguous", "--decimal-comma");
    assertThat(Cli.diagnose(file, "--decimal-comma").partitions().get(0).peakRu()).isEqualTo(1234);
    assertThat(Cli.diagnose(file, "--decimal-point").partitions().get(0).peakRu()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "yyyy-MM-dd HH:mm, has no seconds",
    "mm:ss.S, has no date",
    "yyyy-MM-dd HH:mm:00, multiple of 60 seconds"
  })
  void timesThatASpreadsheetHasCutAreRefused(String times, String message) throws IOException {
    SummedLog log = new SummedLog().ask(0, 400, 0, 200, Map.of("[1]", 300));

    Cli refused = Cli.run("diagnose", log.write(folder, Spelling.of(times, Locale.US, ',')));

    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'TimeGenerated':'2026-03-14T12:00:01Z','PartitionKey':['a'],'PartitionKeyRangeId':3,'RequestCharge':12.125}]",
        "{'time':'2026-03-14T12:00:01.1234567Z','category':'PartitionKeyRUConsumption','properties':{'partitionKey':'[\\'a\\']','partitionKeyRangeId':'3','requestCharge':'12.125'}}",
        "{'records':[{'time':'2026-03-14T12:00:01Z','partitionKey_s':'a','partitionKeyRangeId_s':'3','requestCharge_s':'12.125'}]}",
        "{'tables':[{'columns':[{'name':'TimeGenerated'},{'name':'PartitionKey'},{'name':'PartitionKeyRangeId'},{'name':'sum_RequestCharge'}],'rows':[['2026-03-14T12:00:01Z','a','3',12.125]]}]}"
      })
  void eachShapeOfJsonIsRead(String json) throws IOException {
    PartitionFigures partition =
        Cli.diagnose(write("log.json", json.replace('\'', '"'))).partitions().get(0);

    assertThat(partition.id()).isEqualTo(3);
    assertThat(partition.peakRu()).isEqualTo(12);
    assertThat(partition.keys().get(0).key()).hasToString("[\"a\"]");
  }

  @Test
  void strayRowIsReportedAndManyAreRefused() throws IOException {
    List<Path> files = hotTenant().write(folder, Spelling.PLAIN);
    String stray = "\r\n2026-03-14T12:00:00Z,shop,orders,1,[2],Read,lots,1";
    Files.writeString(files.get(0), Files.readString(files.get(0)) + stray);

    Cli.Diagnoses read = Cli.diagnoseAll(files);
    assertThat(read.containers()).containsExactly(plain());
    assertThat(read.notes())
        .singleElement()
        .asString()
        .contains("ru.csv:122", "'lots' is not a number");

    Files.writeString(files.get(0), Files.readString(files.get(0)) + stray.repeat(20));
    assertThat(Cli.run("diagnose", files).err()).contains("Too much of", "ru.csv:122");
  }

  @Test
  void otherFilesAreNamedForWhatTheyLack() throws IOException {
    Path requestsOnly = hotTenant().write(folder, Spelling.PLAIN).get(1);

    assertThat(Cli.run("diagnose", write("people.csv", "name,city\nAda,London\n")).err())
        .contains("is not an export", "name, city");
    assertThat(Cli.run("diagnose", write("empty.csv", "")).err()).contains("no rows");
    assertThat(Cli.run("diagnose", requestsOnly).err())
        .contains("Export CDBPartitionKeyRUConsumption");
    assertThat(Cli.run("diagnose", "--html", requestsOnly, write("ru.csv", "")).err())
        .contains("would be overwritten");
  }

  @Test
  void noFileOfTheUsersIsOverwritten() throws IOException {
    List<Path> logs = hotTenant().write(folder, Spelling.PLAIN);
    Path kept = write("kept.json", "[]");

    assertThat(Cli.run("diagnose", "--html", kept, logs).err()).contains("would be overwritten");
    assertThat(Cli.run("diagnose", logs, "--write-workload", kept, "--partition-key", "/a").err())
        .contains("exists already");
    assertThat(kept).hasContent("[]");
  }

  @Test
  void accountsAreToldApartByTheirResourceIds() throws IOException {
    String row =
        "2026-03-14T12:00:01Z,/subscriptions/s/resourcegroups/g/providers/microsoft.documentdb/databaseaccounts/%s,'-shop,orders,0,%d\n";
    Path log =
        write(
            "two.csv",
            "TimeGenerated,_ResourceId,DatabaseName,CollectionName,PartitionKeyRangeId,RequestCharge\n"
                + row.formatted("live", 300)
                + row.formatted("test", 20));

    assertThat(Cli.run("diagnose", log).err()).contains("several accounts: live, test");
    Diagnosis test = Cli.diagnose(log, "--account", "test");
    assertThat(test.partitions().get(0).peakRu()).isEqualTo(20);
    assertThat(test.container()).isEqualTo("-shop/orders");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
