package io.orrery.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'a':1},{'a':2}]",
        "\uFEFF[\r\n  {\r\n    'a': 1\r\n  },\r\n  {'a': 2},\r\n]\r\n",
        "{'a':1}\n\n{'a':2}",
        "{'a':1}{'a':2}",
        "{\n 'a': 1\n}\n{\n 'a': 2\n}\n",
        "[{'a':1}]\n\uFEFF[{'a':2}]\n[]",
        "{'_rid':'x','Documents':[{'a':1},{'a':2}],'_count':2}",
        "{ 'Documents': [ {'a':1} ] }\n{'_rid':'x','Documents':[{'a':2}],\n'_count':1}"
      })
  void everyShapeGivesTheSameItems(String text) throws IOException {
    Reading reading = read(text);
    assertThat(reading.json()).containsExactly("{'a':1}", "{'a':2}");
    assertThat(reading.problems()).isEmpty();
  }

  @Test
  void anItemWithAPropertyNamedDocumentsStaysWhole() throws IOException {
    String item = "{'Documents':[{'a':1}],'id':'x'}";
    assertThat(read(item).json()).containsExactly(item);
  }

  @Test
  void aBrokenLineCostsOnlyItself() throws IOException {
    Reading reading = read("title\n{'a':1}\n{'a':\n{'a':2}\n{'a':'cut\n{'a':3}\n7\n{'a':4}\n{'a'");
    assertThat(reading.items()).containsExactly("2 {'a':1}", "4 {'a':2}", "6 {'a':3}", "8 {'a':4}");
    assertThat(reading.problems()).map(p -> p.charAt(0)).containsExactly('1', '3', '5', '7', '9');
  }

  @Test
  void aBrokenItemOfAnIndentedArrayIsSkippedWithItsNestedObjects() throws IOException {
    Reading reading = read("[\n {\n  'a': oops,\n  'b': [\n   {'c':1}\n  ]\n },\n {'a':2}\n]");
    assertThat(reading.items()).containsExactly("8 {'a':2}");
    assertThat(reading.problems())
        .singleElement()
        .asString()
        .startsWith("2 This is not valid JSON (found on line 3)")
        .endsWith("Lines 2 to 7 were skipped.");
  }

  @Test
  void elementsThatAreNotObjectsAreNamed() throws IOException {
    Reading reading = read("[1,{'a':1},null,'x',[{'a':9}],{'a':2}]");
    assertThat(reading.json()).containsExactly("{'a':1}", "{'a':2}");
    assertThat(reading.problems()).hasSize(4).containsOnly("1 An item must be a JSON object.");
  }

  @Test
  void whatCannotBeRecoveredIsReported() throws IOException {
    assertThat(read("[{'a':1},\n{'a':2}").problems()).singleElement().asString().contains("cut");
    assertThat(read("[{'a':1},{a},{'a':2}]").problems())
        .singleElement()
        .asString()
        .endsWith("The rest of the line was skipped.");
  }

  @Test
  void largeItemsAreReadAndEndlessOnesRefused() throws IOException {
    String large = "{'a':'" + "x".repeat(1_900_000) + "'}";
    Reading reading = read(large + "\n{'a':'" + "x".repeat(18_000_000) + "'}\n{'a':1}");
    assertThat(reading.json()).containsExactly(large, "{'a':1}");
    assertThat(reading.problems()).containsExactly("2 The item is larger than the 2 MB allowed.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
    byte[] bytes = "\uFEFF{\"a\":\"é📀\"}".getBytes(Charset.forName(encoding));
    assertThat(read(gzip(bytes)).json()).containsExactly("{'a':'é📀'}");
  }

  @Test
  void textInAnotherEncodingIsNeverStoredGarbled() throws IOException {
    Reading reading = read("{\"a\":\"café\"}\n{\"a\":1}".getBytes(ISO_8859_1));
    assertThat(reading.json()).containsExactly("{'a':1}");
    assertThat(reading.problems()).singleElement().asString().contains("--encoding");
  }

  @Test
  void aTruncatedArchiveAndABinaryFileAreNamed() throws IOException {
    String lines =
        IntStream.range(0, 50_000)
            .mapToObj(n -> "{\"a\":" + n + "}\n")
            .collect(Collectors.joining());
    byte[] whole = gzip(lines.getBytes(UTF_8));
    Reading reading = read(Arrays.copyOf(whole, whole.length - 100));
    assertThat(reading.problems()).singleElement().asString().contains("cut short");
    assertThatIOException()
        .isThrownBy(() -> read(new byte[] {'P', 'K', 3, 4, 0, 0}))
        .withMessageContaining("is not UTF-8 text");
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2, 3})
  void linesCutAnywhereLeaveEveryOtherLineWhole(long seed) throws IOException {
    var random = new SplittableRandom(seed);
    var text = new StringBuilder();
    List<String> whole = new ArrayList<>();
    List<String> cut = new ArrayList<>();
    for (int line = 1; line <= 3000; line++) {
      String item = "{'n':%d,'s':'%s','o':[{'t':true}]}".formatted(line, "}".repeat(line % 400));
      if (random.nextInt(10) == 0) {
        text.append(item, 0, random.nextInt(1, item.length()));
        cut.add(String.valueOf(line));
      } else {
        text.append(item);
        whole.add(line + " " + item);
      }
      text.append(random.nextBoolean() ? "\n" : "\r\n");
    }
    Reading reading = read(text.toString());
    assertThat(reading.items()).isEqualTo(whole);
    assertThat(reading.problems()).map(problem -> problem.split(" ", 2)[0]).isEqualTo(cut);
  }

  private Reading read(String singleQuoted) throws IOException {
    return read(singleQuoted.replace('\'', '"').getBytes(UTF_8));
  }

  private Reading read(byte[] bytes) throws IOException {
    return Reading.of(ReadOptions.DEFAULT, Files.write(directory.resolve("items.json"), bytes));
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    var zipped = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(zipped)) {
      out.write(bytes);
    }
    return zipped.toByteArray();
  }
}
