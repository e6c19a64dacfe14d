package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Processes;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.model.Json;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.UUID;

/** Diagnoses ten million raw log rows, over a million keys, in a 512 MB heap. */
public final class Diagnosing implements Benchmark {
  private static final int PARTITIONS = 50;
  private static final int KEYS = 1_000_000;
  private static final int BUDGET = 400;
  private static final int HOT_PARTITION = 7;
  private static final String HOT_KEY = "Contoso";
  private static final Instant START = Instant.parse("2026-03-14T00:00:00Z");

  @Override
  public void run(Run run) throws Exception {
    int rows = run.size(10_000_000, 100_000);
    Path log = run.newDirectory().resolve("units.csv");
    write(log, rows);
    ProcessBuilder command =
        Orrery.launcher(
            "diagnose", log.toString(), "--json", "--throughput", "" + PARTITIONS * BUDGET);
    command.environment().put("ORRERY_JAVA_OPTS", "-Xmx512m");

    Duration time =
        Timing.of(
            () -> {
              JsonValue finding =
                  Json.parse(Processes.output(command))
                      .get("containers")
                      .get(0)
                      .get("findings")
                      .get(0);
              Run.require(
                  finding.get("key").get(0).equals(new JsonString(HOT_KEY)), "Found %s", finding);
            });

    run.report().figure("Diagnosis", new Figure(time.toMillis() / 1000.0, "s"), Target.atMost(60));
    run.report()
        .note(
            Words.format(
                "%,d rows, %s of CSV, %d partitions.",
                rows, Words.bytes(Files.size(log)), PARTITIONS));
  }

  /** Each second has 100 requests anywhere, and in one minute of ten a burst from one tenant. */
  private static void write(Path log, int rows) throws IOException {
    var random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(log)) {
      out.write("TimeGenerated,AccountName,DatabaseName,CollectionName,RegionName,PartitionKey,");
      out.write("PartitionKeyRangeId,OperationName,RequestCharge,ActivityId,Type\n");
      int written = 0;
      for (int second = 0; written < rows; second++) {
        int count = second % 600 < 60 ? 170 : 100;
        for (int request = 0; request < count && written < rows; request++, written++) {
          int key = random.nextInt(KEYS);
          boolean hot = request >= 100;
          out.write(
              String.join(
                  ",",
                  START.plusSeconds(second).plusMillis(random.nextInt(1000)).toString(),
                  "account,shop,orders,West Europe",
                  "\"[\"\"" + (hot ? HOT_KEY : "customer" + key) + "\"\"]\"",
                  Integer.toString(hot ? HOT_PARTITION : key % PARTITIONS),
                  hot ? "Create,5.71" : "Query," + (280 + random.nextInt(400)) / 100.0,
                  new UUID(random.nextLong(), random.nextLong()).toString(),
                  "CDBPartitionKeyRUConsumption\n"));
        }
      }
    }
  }
}
