package io.orrery.trust.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Sound inputs to start from. Each character stands for one byte. */
final class Seeds {
  private static final String ACTIVITY = "00".repeat(16);
  private static final String IN_CONTAINER = text("1500", "d") + text("1600", "c");

  private Seeds() {}

  static List<String> listed(String name) {
    return List.of(resource("/fuzz/" + name + ".txt").strip().split("\n====\n"));
  }

  static List<String> queries() {
    Stream<String> golden =
        Stream.of("aggregates", "clauses", "ordering", "search", "spatial", "values")
            .flatMap(name -> resource("/golden/" + name + ".txt").lines())
            .filter(line -> line.startsWith("SELECT"));
    Stream<String> own =
        Stream.of(
            "SELECT TOP 2 c.n, x FROM c JOIN x IN c.list WHERE c.k IN ('p', 'q') AND c.n BETWEEN 1 AND 5 ORDER BY c.n DESC",
            "SELECT c.k, SUM(c.n) AS s, MAX(c.text) AS m FROM c WHERE c.text LIKE 'a%' GROUP BY c.k",
            "SELECT TOP 2 c.n FROM c ORDER BY VectorDistance(c.v, [1, 0, 0])",
            "SELECT TOP 2 c.n FROM c WHERE FullTextContains(c.text, 'fox') ORDER BY RANK RRF(FullTextScore(c.text, 'red'), VectorDistance(c.v, [1, 0, 0]), [2, 1])");
    return Stream.concat(golden, own).toList();
  }

  /** A query's number, then what its token holds. */
  static List<String> tokens() {
    return List.of(
        "0[1,[2,0,[]],\"\",\"ff\"]",
        "1[1,[2,0,[[2]]],\"\",\"ff\"]",
        "1[1,[2,0,\"0000000000000000000000010000\"],\"\",\"ff\"]",
        "2[0,[\"\",[1,[0,0,2,false],[0,0,1,false],[5]]],\"\",\"ff\"]",
        "2[0,[1,[1,[0,0,2,false],[0,0,1,false],[]]],\"01\",\"3f\"]",
        "3[1,[\"00\",7],\"\",\"ff\"]");
  }

  /** Frames without their length, each followed by any payload after a line break and a brace. */
  static List<String> frames() {
    String key = text("2b00", Subject.KEY);
    String withPayload = "0200 00 01 4d00 02 01000000";
    return List.of(
        bytes("0000 0000" + ACTIVITY + text("0200", "azsdk-java-cosmos")),
        bytes(
            "0300 0300"
                + ACTIVITY
                + IN_CONTAINER
                + text("1700", "a")
                + key
                + text("0500", "0:-1#1")
                + "1000 00 02"),
        bytes("0300 0300" + ACTIVITY + "0000 0b 1000 a9d35e01 80000001 0100000000000000" + key),
        bytes(
            "0300 0400"
                + ACTIVITY
                + IN_CONTAINER
                + text("1300", "/partitions/0/replicas/1p/")
                + "0400 02 02000000"),
        bytes("0300 1300" + ACTIVITY + IN_CONTAINER + key + withPayload)
            + "\n{\"id\":\"b\",\"k\":\"p\",\"n\":1,\"u\":1}",
        bytes("0300 0f00" + ACTIVITY + IN_CONTAINER + withPayload)
            + "\n{\"query\":\"SELECT * FROM c\"}");
  }

  /** Operations of a batch, from their presence byte on. */
  static List<String> rows() {
    return List.of(
        bytes("17 02000000 02000000" + field(Subject.KEY) + field("a") + "140a" + field("*")),
        bytes(
            "47 14000000 02000000"
                + field(Subject.KEY)
                + field("{\"id\":\"b\",\"k\":\"p\",\"n\":1,\"u\":1}")
                + "030c"),
        bytes(
            "53 01000000 02000000"
                + field("a")
                + field("[{\"op\":\"set\",\"path\":\"/x\",\"value\":1}]")
                + "070b 01000000"));
  }

  private static String field(String value) {
    return "%02x".formatted(value.length()) + HexFormat.of().formatHex(value.getBytes(UTF_8));
  }

  private static String text(String id, String value) {
    return id
        + "08 %02x00".formatted(value.length())
        + HexFormat.of().formatHex(value.getBytes(UTF_8));
  }

  static String bytes(String hex) {
    return new String(HexFormat.of().parseHex(hex.replace(" ", "")), ISO_8859_1);
  }

  static String resource(String name) {
    try (InputStream in = Seeds.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
