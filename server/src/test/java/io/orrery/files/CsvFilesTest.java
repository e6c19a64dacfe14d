package io.orrery.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,n\n1,Ann,5\n2,\"B,o\",6\n",
        "\uFEFFid,name,n\r\n1,Ann,5\r\n2,\"B,o\",6",
        "id;name;n\n1;Ann;5\n2;B,o;6\n",
        "sep=;\nid;name;n\n1;Ann;5\n2;B,o;6\n",
        "id\tname\tn\r1\tAnn\t5\r2\tB,o\t6\r",
        "\nid,name,n\n\n1,Ann,5\n,,\n2,\"B,o\",6\n\n",
        "People\nExported,today\n\nid,name,n\n1,Ann,5\n2,\"B,o\",6\n",
        "People, all;;\n;;\nid;name;n\n1;Ann;5\n2;B,o;6\n",
        "ID,name,n,,\n1,Ann,5,,\n2,\"B,o\",6,,\n",
        "id; name; n\n1; Ann; 5\n2; B,o; 6\n",
        "id,name,n\n1,Ann,5\nid,name,n\n2,\"B,o\",6\n"
      })
  void tablesAsPeopleSaveThemGiveTheSameItems(String text) throws IOException {
    Reading reading = read(text);
    assertThat(reading.json())
        .containsExactly("{'id':'1','name':'Ann','n':5}", "{'id':'2','name':'B,o','n':6}");
    assertThat(reading.problems()).isEmpty();
  }

  @Test
  void aSkippedTitleIsMentioned() throws IOException {
    assertThat(read("People\nid,name\n1,Ann\n").notices())
        .singleElement()
        .asString()
        .contains(":2: Took this for the header");
  }

  @Test
  void aColumnIsNumbersOnlyIfNoCellLosesAnything() throws IOException {
    Reading reading =
        read(
            """
            zip,card,code,tel,price,ok,none
            90210,1,1,1,1.5,TRUE,
            007,12345678901234567,12E3,+44,-2,false,
            """);
    assertThat(reading.json())
        .containsExactly(
            "{'zip':'90210','card':'1','code':'1','tel':'1','price':1.5,'ok':true}",
            "{'zip':'007','card':'12345678901234567','code':'12E3','tel':'+44','price':-2,"
                + "'ok':false}");
    assertThat(reading.notices().get(0)).contains(":3: The column 'zip'", "'007'", "--number zip");
    assertThat(reading.notices()).last().asString().contains("price, ok");
  }

  @Test
  void rowsOfUnitsAndOfTotalsArePointedOut() throws IOException {
    assertThat(read("item,weight\n,kg\nanvil,50\nrope,2\nTotal,52\n").notices())
        .satisfiesExactly(
            totals -> assertThat(totals).contains(":5: This looks like a row of totals"),
            units -> assertThat(units).contains(":2: The column 'weight'", "'kg'"));
  }

  @Test
  void aColumnHasOneTypeAcrossFiles() throws IOException {
    Path first = Files.writeString(directory.resolve("a.csv"), "zip\n90210\n");
    Path second = Files.writeString(directory.resolve("b.csv"), "zip\n02134\n");
    assertThat(Reading.of(ReadOptions.DEFAULT, first, second).json())
        .containsExactly("{'zip':'90210'}", "{'zip':'02134'}");
  }

  @Test
  void decimalCommasAndThousandsAreNotGuessed() throws IOException {
    String text = "price;stock\n12,5;1.234\n1.000,25;7\n";
    Reading unsure = read(text);
    assertThat(unsure.json()).first().isEqualTo("{'price':'12,5','stock':'1.234'}");
    assertThat(unsure.notices().get(0)).contains("'12,5'", "--decimal-comma");
    assertThat(unsure.notices().get(1)).contains("'1.234'");

    assertThat(read(new ReadOptions(UTF_8, null, null, Set.of(), Set.of(), true), text).json())
        .containsExactly("{'price':12.5,'stock':1234}", "{'price':1000.25,'stock':7}");
  }

  @Test
  void optionsOverruleInference() throws IOException {
    var options = new ReadOptions(UTF_8, null, 1, Set.of("2024"), Set.of("agent"), false);
    Reading reading = read(options, "Agent,2024\n007,1.10\nnone,2\n");
    assertThat(reading.json()).containsExactly("{'Agent':7,'2024':'1.10'}");
    assertThat(reading.problems()).containsExactly("3 'none' in the column 'Agent' is no number.");
  }

  @Test
  void rowsThatDoNotFitAreNamedByTheirFirstLine() throws IOException {
    Reading reading = read("a,b\nx,\"two\nlines\"\nx,y,z\nx\nx,y\nx,y\nx,\"open\nx,y\n");
    assertThat(reading.items()).map(item -> item.charAt(0)).containsExactly('2', '6', '7');
    assertThat(reading.problems())
        .containsExactly(
            "4 The header has 2 cells, but this row has 3.",
            "5 The header has 2 cells, but this row has 1.",
            "8 A quote in this row is never closed. The rest of the file was not read.");
  }

  @Test
  void aMisplacedQuoteIsNamed() throws IOException {
    assertThat(read("a,b\nx,y\n\"x\"z,y\n").problems())
        .singleElement()
        .asString()
        .startsWith("3 A quote is out of place");
  }

  @Test
  void aSingleColumnKeepsOtherSeparators() throws IOException {
    assertThat(read("tag\na\nb;c\n").json()).containsExactly("{'tag':'a'}", "{'tag':'b;c'}");
  }

  @Test
  void ambiguousTablesAreRefusedWithTheWayOut() {
    assertThatIOException()
        .isThrownBy(() -> read("a,b;c\nd,e;f\n"))
        .withMessageContaining("--separator");
    assertThatIOException()
        .isThrownBy(() -> read("1,Ann\n2,Bo\n"))
        .withMessageContaining("--header-line");
    assertThatIOException().isThrownBy(() -> read("a,a\nx,y\n")).withMessageContaining("named 'a'");
  }

  @Test
  void rowsComeAsTextWithColumnsFoundInAnyCase() throws IOException {
    Path path = Files.writeString(directory.resolve("log"), "TIME,Charge\nnoon,1.50\n");
    List<Problem> problems = new ArrayList<>();
    try (CsvRows rows = CsvRows.open(path, ReadOptions.DEFAULT, problems::add)) {
      assertThat(rows.column("charge")).hasValue(1);
      assertThat(rows.column("status")).isEmpty();
      assertThat(rows.next()).isEqualTo(new CsvRows.Row(2, List.of("noon", "1.50")));
      assertThat(rows.next()).isNull();
      assertThat(rows.bytesRead()).isEqualTo(Files.size(path));
    }
    assertThat(problems).isEmpty();
  }

  private Reading read(String text) throws IOException {
    return read(ReadOptions.DEFAULT, text);
  }

  private Reading read(ReadOptions options, String text) throws IOException {
    return Reading.of(options, Files.writeString(directory.resolve("table.csv"), text));
  }
}
