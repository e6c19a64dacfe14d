package io.orrery.engine.metering;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.RequestUnits;
import io.orrery.testing.SharedFiles;
import io.orrery.testing.TestServer;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The charges of real requests, against Azure's published ones. */
class ChargesTest {
  private static final Set<String> POINT_OPERATIONS =
      Set.of("read", "create", "replace", "upsert", "delete");
  private static final String UNINDEXED =
      "{'indexingPolicy':{'indexingMode':'none','automatic':false}}";
  private static final int SYSTEM_BYTES = 300;

  @AutoClose private static final TestServer SERVER = new TestServer();

  /** Rows with no model value lack the sizes that a charge depends on. */
  private static List<JsonObject> observations(Predicate<JsonObject> wanted) {
    return SharedFiles.jsonLines("vectors/ru-observations.jsonl").stream()
        .filter(
            row -> row.get("model").isDefined() && !row.requiredString("kind").equals("rounded"))
        .filter(wanted)
        .toList();
  }

  @Test
  void pointOperationsAreWithinFivePercentOfAzure() {
    List<JsonObject> rows =
        observations(
            row ->
                POINT_OPERATIONS.contains(row.requiredString("operation"))
                    && row.integer("status").orElse(200L) < 400);
    assertErrors(rows, ChargesTest::replay, 5, "point operations");
  }

  @Test
  void queriesOfKnownSizeAreWithinTwoPercentOfAzure() {
    List<JsonObject> rows =
        observations(
            row ->
                row.requiredString("operation").equals("query")
                    && row.get("loadedBytes").isDefined());
    assertErrors(
        rows,
        row ->
            RequestUnits.round(
                RequestUnits.query(
                    row.integer("indexProbes").orElseThrow().intValue(),
                    row.integer("loadedBytes").orElseThrow(),
                    row.integer("returnedBytes").orElseThrow(),
                    row.string("query").orElse("").contains("udf."))),
        2,
        "queries");
  }

  private static void assertErrors(
      List<JsonObject> rows, ToDoubleFunction<JsonObject> charge, int percent, String what) {
    var errors = new DoubleSummaryStatistics();
    for (JsonObject row : rows) {
      double azure = ((JsonNumber) row.get("charge")).value();
      double ours = charge.applyAsDouble(row);
      assertThat(ours).as("%s", row).isCloseTo(azure, withinPercentage(percent));
      errors.accept(100 * Math.abs(ours - azure) / azure);
    }
    assertThat(errors.getCount()).isGreaterThan(10);
    System.out.printf("Error in %% on %s: %s%n", what, errors);
  }

  private static double replay(JsonObject row) {
    boolean indexed = !row.string("indexing").orElse("").equals("none");
    ContainerClient container =
        SERVER.newContainer("/id", indexed ? "{}" : UNINDEXED, new Headers());
    JsonObject item = row.object("document").orElseGet(() -> standIn(row));
    String id = item.requiredString("id");
    PartitionKey key = PartitionKey.of(item.get("id"));
    Reply created = SERVER.create(container, row.object("previous").orElse(item)).orThrow();
    Reply reply =
        switch (row.requiredString("operation")) {
          case "read" -> container.readItem(key, id, new Headers()).join();
          case "replace" -> container.replaceItem(key, item, new Headers()).join();
          case "upsert" -> SERVER.upsert(container, item);
          case "delete" -> container.deleteItem(key, id, new Headers()).join();
          default -> created;
        };
    return reply.orThrow().charge();
  }

  /** An item with the properties, or just under the stored size, that a row gives. */
  private static JsonObject standIn(JsonObject row) {
    JsonObject.Builder item = JsonObject.builder().put("id", "a");
    row.strings("properties").forEach(name -> item.put(name, "a"));
    row.integer("sizeBytes")
        .ifPresent(bytes -> item.put("text", "x".repeat(bytes.intValue() - SYSTEM_BYTES)));
    return item.build();
  }

  @Test
  void excludedPathsMakeWritesCheaperAndStrongReadsCostDouble() {
    JsonObject item = json("{'id':'a','b':1,'c':2}");
    String policy =
        "{'indexingPolicy':{'includedPaths':[{'path':'/*'}],'excludedPaths':[{'path':'/c/?'}]}}";
    ContainerClient container = SERVER.newContainer("/id", policy, new Headers());
    assertThat(SERVER.create(SERVER.newContainer("/id"), item).charge()).isEqualTo(6.29);
    assertThat(SERVER.create(container, item).charge()).isEqualTo(5.9);

    PartitionKey key = PartitionKey.of(item.get("id"));
    Headers strong = new Headers().set(Header.CONSISTENCY_LEVEL, "Strong");
    assertThat(container.readItem(key, "a", strong).join().charge()).isEqualTo(2);
    assertThat(container.replaceItem(key, item, strong).join().charge()).isEqualTo(9.9);
  }

  @Test
  void failuresAreChargedToo() {
    ContainerClient container = SERVER.newContainer("/id");
    PartitionKey key = PartitionKey.of(new JsonString("a"));
    assertThat(container.readItem(key, "a", new Headers()).join().charge()).isEqualTo(1);
    assertThat(container.deleteItem(key, "a", new Headers()).join().charge()).isEqualTo(1.24);
    SERVER.create(container, json("{'id':'a'}"));
    assertThat(SERVER.create(container, json("{'id':'a'}")).charge()).isEqualTo(1.24);
  }
}
