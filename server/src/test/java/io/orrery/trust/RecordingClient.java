package io.orrery.trust;

import static io.orrery.testing.TestServer.json;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.trust.History.Answer;
import io.orrery.trust.History.Cell;
import io.orrery.trust.History.Kind;
import io.orrery.trust.History.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Sends random requests about one logical partition, and adds each to its history. */
final class RecordingClient {
  private static final List<String> IDS = List.of("a", "b");
  private static final AtomicLong TAGS = new AtomicLong();

  private final ContainerClient container;
  private final int key;
  private final History history;
  private final SplittableRandom random;
  private final Map<String, Long> lastTags = new HashMap<>();
  private final Map<Long, String> etags = new HashMap<>();

  RecordingClient(ContainerClient container, int key, History history, SplittableRandom random) {
    this.container = container;
    this.key = key;
    this.history = history;
    this.random = random;
  }

  void call() {
    int dice = random.nextInt(10);
    List<Step> steps =
        dice == 0
            ? IDS.stream().map(id -> new Step(Kind.READ, id, 0, null)).toList()
            : Stream.generate(this::nextStep).limit(dice < 4 ? dice + 1 : 1).toList();
    long began = System.nanoTime();
    List<Answer> answers =
        dice == 0 ? query() : steps.size() > 1 ? batch(steps) : alone(steps.get(0));
    history.add(new History.Call(steps, answers, began, System.nanoTime()));
  }

  private Step nextStep() {
    String id = IDS.get(random.nextInt(IDS.size()));
    Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
    boolean conditional =
        kind == Kind.REPLACE
            || kind == Kind.DELETE
            || (kind == Kind.PATCH && random.nextInt(4) == 0);
    return new Step(kind, id, TAGS.incrementAndGet(), conditional ? lastTags.get(id) : null);
  }

  private PartitionKey partition() {
    return PartitionKey.of(JsonNumber.of(key));
  }

  /** A query reads both items at one moment, as a batch of two reads would. */
  private List<Answer> query() {
    String sql = "SELECT * FROM c WHERE c.count >= 0 ORDER BY c.id";
    List<JsonValue> rows = container.query(sql, ContainerClient.scopedTo(partition())).documents();
    return rows.size() < IDS.size()
        ? List.of(new Answer(404, null))
        : rows.stream().map(row -> answer(200, row)).toList();
  }

  private List<Answer> alone(Step step) {
    Verb verb =
        switch (step.kind()) {
          case READ -> Verb.GET;
          case CREATE -> Verb.POST;
          case REPLACE -> Verb.PUT;
          case PATCH -> Verb.PATCH;
          case DELETE -> Verb.DELETE;
        };
    ResourcePath items = container.name().path().child("docs");
    Headers headers =
        ContainerClient.scopedTo(partition()).set(Header.IF_MATCH, etags.get(step.ifTag()));
    byte[] body = body(step).isDefined() ? Json.toBytes(body(step)) : new byte[0];
    Reply reply =
        container
            .client()
            .send(verb, verb == Verb.POST ? items : items.child(step.id()), headers, body)
            .join();
    return List.of(
        answer(reply.status(), reply.body().length == 0 ? JsonUndefined.UNDEFINED : reply.json()));
  }

  private List<Answer> batch(List<Step> steps) {
    Reply reply = Data.batch(container, partition(), steps.stream().map(this::operation).toList());
    List<Answer> answers = new ArrayList<>();
    for (JsonValue result : ((JsonArray) Json.parse(reply.orThrow().body())).elements()) {
      int status = (int) ((JsonNumber) result.get("statusCode")).longValue();
      if (status != Failure.FAILED_DEPENDENCY.status()) {
        answers.add(answer(status, result.get("resourceBody")));
      }
    }
    return answers;
  }

  private JsonObject operation(Step step) {
    String name = step.kind().name();
    JsonObject.Builder operation =
        JsonObject.builder()
            .put("operationType", name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT))
            .put("id", step.id())
            .put("resourceBody", body(step));
    return (step.ifTag() == null ? operation : operation.put("ifMatch", etags.get(step.ifTag())))
        .build();
  }

  private JsonValue body(Step step) {
    return switch (step.kind()) {
      case READ, DELETE -> JsonUndefined.UNDEFINED;
      case CREATE, REPLACE ->
          json("{'id':'%s','key':%d,'tag':%d,'count':0}", step.id(), key, step.tag());
      case PATCH ->
          json(
              "{'operations':[{'op':'incr','path':'/count','value':1},{'op':'set','path':'/tag','value':%d}]}",
              step.tag());
    };
  }

  private Answer answer(int status, JsonValue body) {
    if (status >= 400 || !(body instanceof JsonObject item)) {
      return new Answer(status, null);
    }
    var cell = new Cell(item.integer("tag").orElseThrow(), item.integer("count").orElseThrow());
    lastTags.put(item.requiredString("id"), cell.tag());
    etags.put(cell.tag(), item.requiredString("_etag"));
    return new Answer(status, cell);
  }
}
