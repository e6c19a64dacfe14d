package io.orrery.api.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.orrery.client.ContainerClient;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.PropertyPath;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import io.orrery.testing.TestServer;
import io.orrery.workload.Action;
import io.orrery.workload.Operation;
import io.orrery.workload.recording.Recorded;
import io.orrery.workload.recording.Recorder;
import io.orrery.workload.recording.Recording;
import io.orrery.workload.traffic.Keying;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class RecordingTest {
  private static final TestServer SERVER = new TestServer();
  private static final ResourcePath STATE = ResourcePath.of("recording").inOrreryApi();
  private static final PartitionKey NORTH = PartitionKey.of(new JsonString("north"));

  private final ContainerClient container = SERVER.newContainer("/shop");

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private List<Operation> recorded() {
    return SERVER
        .client()
        .get(container.name().orreryPath("recording"), Recorded.class)
        .workload()
        .operations();
  }

  private List<String> queries() {
    return recorded().stream()
        .map(operation -> ((Action.Query) operation.action()).query().text())
        .toList();
  }

  private static List<PropertyPath> paths(String... texts) {
    return Arrays.stream(texts).map(PropertyPath::parse).toList();
  }

  @Test
  void writesAreToldApartByWhatTheyDid() {
    SERVER.upsert(
        container, TestServer.json("{'id':'1','shop':'north','state':{'name':'new','by':'a'}}"));
    SERVER.upsert(
        container, TestServer.json("{'id':'1','shop':'north','state':{'name':'paid','by':'a'}}"));
    SERVER.create(container, TestServer.json("{'id':'1','shop':'north'}"));
    container.readItem(NORTH, "1", new Headers()).join();
    container.readItem(NORTH, "1", new Headers().set(Header.SKIP_BUDGET, "true")).join();
    container.deleteItem(NORTH, "1", new Headers()).join();
    assertThat(recorded()).extracting(Operation::perSecond).containsOnly(25.0);
    assertThat(recorded())
        .extracting(Operation::action)
        .containsExactly(
            new Action.Read(paths("/id", "/shop")),
            new Action.Create(),
            new Action.Update(paths("/state/name")),
            new Action.Delete(paths("/id", "/shop")));
  }

  @Test
  void aBatchAddsOnlyTheItemsThatItCreates() {
    upsertTogether("new");
    upsertTogether("paid");
    assertThat(recorded())
        .extracting(Operation::action, operation -> Math.round(operation.perSecond()))
        .containsExactly(
            tuple(new Action.Update(paths("/state")), 67L),
            tuple(new Action.Batch(paths("/shop"), 2), 33L));

    SERVER.client().call(Verb.DELETE, container.name().orreryPath("recording"));
    upsertTogether("sent");
    assertThat(recorded()).extracting(Operation::perSecond).containsExactly(100.0, 0.0);
  }

  private void upsertTogether(String state) {
    String upsert =
        "{'operationType':'Upsert','resourceBody':{'id':'%d','shop':'north','state':'%s'}}";
    JsonArray batch =
        JsonArray.of(TestServer.json(upsert, 1, state), TestServer.json(upsert, 2, state));
    Headers atomic = ContainerClient.scopedTo(NORTH).set(Header.IS_BATCH, "true");
    SERVER
        .client()
        .send(Verb.POST, container.name().path().child("docs"), atomic, Json.toBytes(batch))
        .join()
        .orThrow();
  }

  @Test
  void literalsThatVaryOrNameAKeyBecomeParameters() {
    for (int price = 0; price < 3; price++) {
      container
          .query(
              "SELECT TOP 5 {'a': c['b 1']} FROM c WHERE c.shop = 'north' AND c.kind = 'it\\'s' AND c.price2 > "
                  + price,
              new Headers())
          .documents();
    }
    assertThat(queries())
        .containsExactly(
            "SELECT TOP 5 {'a': c['b 1']} FROM c WHERE c.shop = @value3 AND c.kind = 'it\\'s' AND c.price2 > @value5");
  }

  @Test
  void aKeyBesideAQueryMovesIntoItsFilter() {
    container
        .query("SELECT * FROM orders o WHERE o.a = 1 OR o.b = 2", ContainerClient.scopedTo(NORTH))
        .documents();
    BoundQuery query =
        BoundQuery.of(
            new SqlQuery(queries().get(0), Map.of("@keyLevel1", new JsonString("south"))));
    assertThat(query.keys(Keying.parse("/shop").source()).keys())
        .containsExactly(PartitionKey.of(new JsonString("south")));
  }

  @Test
  void itIsBoundedAndKeepsWhatIsCommon() {

    var recorder = new Recorder();
    for (int number = 0; number < 150; number++) {
      Recording recording = recorder.of("common", Keying.parse("/id").source(), JsonObject.EMPTY);
      recording.queried(SqlQuery.of("SELECT * FROM c"), 0, 1);
      recording.queried(SqlQuery.of("SELECT c.p" + number + " FROM c"), 0, 1);
      JsonObject large = JsonObject.of("id", new JsonString(number + "x".repeat(50_000)));
      recording.offer(() -> Json.toBytes(large));
      recorder.of("other" + number, Keying.parse("/id").source(), JsonObject.EMPTY).read();
    }
    Recorded common = recorder.find("common").orElseThrow();
    assertThat(common.workload().operations())
        .hasSize(100)
        .first()
        .extracting(Operation::name)
        .isEqualTo("SELECT * FROM c");
    assertThat(common.items()).hasSize(10);
    assertThat(recorder.find("other0")).isEmpty();
  }

  @Test
  void aFloodOfQueriesIsSampledWithoutBias() {
    Recording recording = new Recorder().of("busy", Keying.parse("/id").source(), JsonObject.EMPTY);
    int[] weights = IntStream.range(0, 200_000).map(query -> recording.weighQuery(5000)).toArray();
    assertThat(Arrays.stream(weights).sum()).isCloseTo(weights.length, withinPercentage(10));
    assertThat(Arrays.stream(weights).filter(weight -> weight > 0).count())
        .isLessThan(weights.length / 10);
    assertThat(recording.weighQuery(6000)).isOne();
  }

  @Test
  void itCanBeSwitchedOff() {
    SERVER.client().call(Verb.PUT, STATE, new Recorder.State(false));
    try {
      container.readItem(NORTH, "1", new Headers()).join();
      assertThatThrownBy(this::recorded).hasMessageContaining("switched off");
    } finally {
      SERVER.client().call(Verb.PUT, STATE, new Recorder.State(true));
    }
  }
}
