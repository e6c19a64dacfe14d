package io.orrery.diagnose;

import io.orrery.model.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The exports of the documented queries for a made-up load, in a choice of spellings. */
final class SummedLog {
  static final Instant START = Instant.parse("2026-03-14T11:59:40Z");

  private static final double PRICE = 5.5;

  /** How a file writes its cells. */
  record Spelling(
      String timeHeading,
      Function<Instant, String> time,
      DoubleFunction<String> number,
      char separator) {
    static final Spelling PLAIN =
        new Spelling("TimeGenerated", Instant::toString, value -> Words.format("%.2f", value), ',');

    static Spelling of(String timePattern, Locale locale, char separator) {
      DateTimeFormatter times =
          DateTimeFormatter.ofPattern(timePattern, locale).withZone(ZoneOffset.UTC);
      return new Spelling(
          "TimeGenerated [UTC]",
          times::format,
          value -> String.format(locale, "%,.2f", value),
          separator);
    }
  }

  private record Row(Instant time, List<Object> cells) {}

  private final List<Row> consumption = new ArrayList<>();
  private final List<Row> requests = new ArrayList<>();
  private final List<Row> sizes = new ArrayList<>();
  private Instant start = START;
  private String container = "orders";
  private String operation = "Read";

  SummedLog startingAt(Instant first) {
    start = first;
    return this;
  }

  SummedLog as(String name) {
    operation = name;
    return this;
  }

  SummedLog of(String name) {
    container = name;
    return this;
  }

  /** Keys, as JSON arrays, ask a range for so many RU/s during some seconds. */
  SummedLog ask(int range, double budget, int from, int to, Map<String, Integer> demand) {
    double wanted = demand.values().stream().mapToInt(Integer::intValue).sum();
    double admitted = Math.min(1, budget / wanted);
    for (int second = from; second < to; second++) {
      Instant time = start.plusSeconds(second);
      new TreeMap<>(demand)
          .forEach(
              (key, ru) ->
                  consumption.add(
                      new Row(
                          time,
                          List.of(
                              "shop",
                              container,
                              range,
                              key,
                              operation,
                              ru * admitted,
                              Math.round(ru * admitted / PRICE)))));
      boolean throttles = admitted < 1;
      long count = Math.round((throttles ? wanted - budget : wanted) / PRICE);
      requests.add(new Row(time, List.of("shop", container, range, throttles ? 429 : 200, count)));
    }
    return this;
  }

  SummedLog size(String key, int day, double gigabytes) {
    sizes.add(
        new Row(
            start.plus(Duration.ofDays(day)),
            List.of("shop", container, key, Math.round(gigabytes * 1024 * 1024))));
    return this;
  }

  SummedLog shuffled() {
    Stream.of(consumption, requests, sizes)
        .forEach(rows -> Collections.shuffle(rows, new Random(1)));
    return this;
  }

  /** Writes the logs of request units, requests and sizes, and returns them in that order. */
  List<Path> write(Path folder, Spelling spelling) throws IOException {
    Path own = Files.createTempDirectory(folder, "logs");
    List<Path> files = new ArrayList<>();
    files.add(
        write(
            own.resolve("ru.csv"),
            spelling,
            "PartitionKeyRangeId PartitionKey OperationName RequestCharge Requests",
            consumption));
    files.add(
        write(
            own.resolve("requests.csv"),
            spelling,
            "PartitionKeyRangeId StatusCode Requests",
            requests));
    if (!sizes.isEmpty()) {
      files.add(write(own.resolve("sizes.csv"), spelling, "PartitionKey SizeKb", sizes));
    }
    return files;
  }

  private static Path write(Path file, Spelling spelling, String columns, List<Row> rows)
      throws IOException {
    String separator = String.valueOf(spelling.separator());
    List<String> lines = new ArrayList<>();
    lines.add(
        "\uFEFF"
            + spelling.timeHeading()
            + (" DatabaseName CollectionName " + columns).replace(" ", separator));
    for (Row row : rows) {
      Stream<String> cells =
          row.cells().stream()
              .map(
                  cell ->
                      cell instanceof Double amount
                          ? spelling.number().apply(amount)
                          : cell.toString());
      lines.add(
          Stream.concat(Stream.of(spelling.time().apply(row.time())), cells)
              .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
              .collect(Collectors.joining(separator)));
    }
    return Files.writeString(file, String.join("\r\n", lines));
  }
}
