package io.orrery.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import io.orrery.advisor.report.Advice;
import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Processes;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.model.Json;
import io.orrery.model.JsonRecords;
import io.orrery.model.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Random;
import java.util.UUID;

/** Ranking fifty keys over a large file, against only parsing it. Each is a process of its own. */
public final class Advising implements Benchmark {
  private static final String HEAP = "-Xmx512m";
  private static final int CANDIDATES = 50;
  private static final String ITEM =
      """
      {"id":"%s","tenant":"tenant-%d","user":"user-%d","product":"sku-%d","region":"r%d",\
      "day":"%s","total":%d,"status":"new","lines":[{"sku":"a","count":1},{"sku":"b","count":2}]}
      """;
  private static final String WORKLOAD =
      """
      throughput: 60000
      items: 1000000000
      operations:
        - {perSecond: 500, create: true}
        - {perSecond: 5000, read: [/id, /tenant], hot: {path: /tenant, value: tenant-1, share: 0.5}}
        - {perSecond: 100, update: [/status]}
        - {perSecond: 300, query: "SELECT TOP 20 * FROM c WHERE c.tenant = @t AND c.user = @u"}
        - {perSecond: 20, query: "SELECT TOP 20 * FROM c WHERE c.product = @p AND c.total > @least"}
      """;

  @Override
  public void run(Run run) throws Exception {
    Path directory = run.newDirectory();
    Path workload = Files.writeString(directory.resolve("workload.yaml"), WORKLOAD);
    int count = run.size(1_000_000, 5000);
    compare(run, write(directory.resolve("items.jsonl"), count), workload, count);
    compare(run, write(directory.resolve("items.jsonl"), 10 * count), workload, 10 * count);
    run.report().note("Both run in a 512 MB heap, and both times include starting Java.");
  }

  private static void compare(Run run, Path items, Path workload, int count) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var parse =
        new ProcessBuilder(
            java,
            HEAP,
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Parsing.class.getName(),
            items.toString());
    Duration parsing =
        Timing.of(
            () ->
                Run.require(
                    Processes.output(parse).strip().equals(Integer.toString(count)),
                    "Items were missed."));

    ProcessBuilder advise =
        Orrery.launcher("advise", items.toString(), "--workload", workload.toString(), "--json");
    advise.environment().put("ORRERY_JAVA_OPTS", HEAP);
    Duration advising =
        Timing.of(
            () -> {
              Advice advice =
                  JsonRecords.parse(Processes.output(advise).getBytes(UTF_8), Advice.class);
              Run.require(
                  advice.data().items() == count, "%d items were read.", advice.data().items());
              Run.require(
                  advice.candidates().size() == CANDIDATES,
                  "%d keys were ranked.",
                  advice.candidates().size());
            });
    run.report()
        .ratio(
            "Ranking 50 keys over " + Words.count(count, "item"),
            Figure.time(advising),
            "parsing",
            Figure.time(parsing),
            Target.atMost(15));
  }

  private static Path write(Path file, int count) throws IOException {
    var random = new Random(1);
    LocalDate start = LocalDate.of(2025, 1, 1);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int number = 0; number < count; number++) {
        out.write(
            Words.format(
                ITEM,
                new UUID(random.nextLong(), random.nextLong()),
                (int) Math.pow(2000, random.nextDouble()),
                random.nextInt(Math.min(count / 20, 20_000)),
                random.nextInt(500),
                random.nextInt(12),
                start.plusDays(365L * number / count),
                random.nextInt(1000)));
      }
    }
    return file;
  }

  /** Parses a file of JSON values into trees, and prints how many there are. */
  public static final class Parsing {
    private Parsing() {}

    public static void main(String[] args) throws IOException {
      int items = 0;
      try (JsonParser parser = Json.FACTORY.createParser(Path.of(args[0]).toFile())) {
        while (parser.nextToken() != null) {
          items += Json.read(parser).get("id").isDefined() ? 1 : 0;
        }
      }
      System.out.println(items);
    }
  }
}
