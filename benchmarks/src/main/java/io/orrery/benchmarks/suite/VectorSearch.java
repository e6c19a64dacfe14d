package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Embeddings;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Timing;
import io.orrery.client.ContainerName;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The recall and speed of an approximate top 10, against the exact one on the same index. */
public final class VectorSearch implements Benchmark {
  private static final ContainerName CONTAINER = new ContainerName("search", "vectors");
  private static final int DIMENSIONS = 384;
  private static final String DEFINITION =
      """
      {"id": "vectors", "partitionKey": {"paths": ["/id"]},
       "vectorEmbeddingPolicy": {"vectorEmbeddings": [{"path": "/v", "dimensions": %d}]},
       "indexingPolicy": {"includedPaths": [{"path": "/*"}], "excludedPaths": [{"path": "/v/*"}],
                          "vectorIndexes": [{"path": "/v", "type": "diskANN"}]}}
      """;

  private final Embeddings embeddings = new Embeddings(DIMENSIONS);

  @Override
  public void run(Run run) throws Exception {
    int count = run.size(100_000, 2000);
    Orrery orrery = run.orrery();
    Duration loading = Timing.of(() -> load(orrery, count));
    run.report().figure("Load", Figure.rate(count, loading), Target.NONE);
    List<Request> early = searches("true", false, run.size(50, 5));
    List<Request> earlyExact = searches("true", true, early.size());
    run.report()
        .figure(
            "Top 10, recall before the graphs are joined",
            recall(orrery, earlyExact, early),
            Target.atLeast(0.95));
    run.report()
        .figure(
            "Top 10 before the graphs are joined", Timing.oneAtATime(orrery, early), Target.NONE);
    run.report()
        .figure(
            "Joining them takes another",
            Figure.time(Timing.of(() -> orrery.awaitIndex(CONTAINER))),
            Target.NONE);

    int searches = run.size(100, 10);
    for (String filter : List.of("true", "c.tenth < 3")) {
      List<Request> exact = searches(filter, true, searches);
      List<Request> approximate = searches(filter, false, 10 * searches);
      boolean isFiltered = !filter.equals("true");
      String title = isFiltered ? "Top 10 among three tenths" : "Top 10";
      run.report()
          .figure(title + ", recall", recall(orrery, exact, approximate), Target.atLeast(0.95));
      Timing.oneAtATime(
          orrery, searches(filter, false, 20 * searches).subList(10 * searches, 20 * searches));
      run.report()
          .ratio(
              title,
              Timing.oneAtATime(orrery, approximate),
              "exact",
              Timing.oneAtATime(orrery, exact),
              isFiltered ? Target.NONE : Target.atLeast(20));
    }
    run.report()
        .note(
            "%,d made-up vectors of %d dimensions, by cosine, one query at a time."
                .formatted(count, DIMENSIONS));
  }

  private void load(Orrery orrery, int count) throws InterruptedException {
    orrery.createDatabase(CONTAINER.database());
    orrery.call(
        Request.of(
            Verb.POST,
            ResourcePath.of("dbs", CONTAINER.database(), "colls"),
            Json.parse(DEFINITION.formatted(DIMENSIONS))));
    orrery.callAll(IntStream.range(0, count).mapToObj(this::create));
    while (orrery.indexStatus(CONTAINER).lag() > 0) {
      Thread.sleep(100);
    }
  }

  private Request create(int number) {
    var id = new JsonString("v" + number);
    JsonObject item =
        JsonObject.builder()
            .put("id", id)
            .put("tenth", number % 10)
            .put("v", embeddings.get(number))
            .build();
    return Request.create(CONTAINER, PartitionKey.of(id), item);
  }

  /** Searches near vectors that are not in the container. */
  private List<Request> searches(String filter, boolean exact, int count) {
    String sql =
        "SELECT TOP 10 VALUE c.id FROM c WHERE %s ORDER BY VectorDistance(c.v, @p0, %s)"
            .formatted(filter, exact);
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            i ->
                Request.query(CONTAINER, sql, embeddings.get(-i))
                    .expectingRows(rows -> rows.size() == 10))
        .toList();
  }

  private static Figure recall(Orrery orrery, List<Request> exact, List<Request> approximate) {
    long found = 0;
    for (int i = 0; i < exact.size(); i++) {
      List<JsonValue> truth = orrery.call(exact.get(i)).json().array("Documents");
      found +=
          orrery.call(approximate.get(i)).json().array("Documents").stream()
              .filter(truth::contains)
              .count();
    }
    return Figure.number(found / (10.0 * exact.size()));
  }
}
