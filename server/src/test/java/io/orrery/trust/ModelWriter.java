package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes items that nobody else touches, one request at a time, and so knows what they must be
 * after a crash: as its last acknowledged request left them, or wholly as the next would.
 */
final class ModelWriter {
  private static final int KEYS = 6;
  private static final int IDS_PER_KEY = 10;

  private final int number;
  private final SplittableRandom random;
  private Map<String, JsonObject> acknowledged = new HashMap<>();
  private Map<String, JsonObject> attempted = acknowledged;
  private volatile long requests;
  private long serial;

  ModelWriter(int number, SplittableRandom random) {
    this.number = number;
    this.random = random;
  }

  /** Creates, replaces, patches or deletes an item, or does several of those in a batch. */
  void write(ContainerClient container) {
    String key = number + "-" + random.nextInt(KEYS);
    attempted = new HashMap<>(acknowledged);
    int size = random.nextBoolean() ? 1 : 2 + random.nextInt(7);
    List<JsonObject> operations = Stream.generate(() -> nextOperation(key)).limit(size).toList();
    var partition = PartitionKey.of(new JsonString(key));
    Reply reply =
        size == 1
            ? sendAlone(container, partition, operations.get(0))
            : Data.batch(container, partition, operations);
    assertThat(reply.orThrow().status()).as(reply::text).isIn(200, 201, 204);
    acknowledged = attempted;
    requests++;
  }

  private JsonObject nextOperation(String key) {
    String id = key + "-" + random.nextInt(IDS_PER_KEY);
    JsonObject former = attempted.get(id);
    int dice = random.nextInt(5);
    if (former != null && dice == 0) {
      attempted.remove(id);
      return json("{'operationType':'Delete','id':'%s'}", id);
    }
    int group = random.nextInt(20);
    if (former != null && dice == 1) {
      attempted.put(id, former.toBuilder().put("group", group).build());
      String patch = "{'operations':[{'op':'set','path':'/group','value':%d}]}".formatted(group);
      return json(
          "{'operationType':'Patch','id':'%s','resourceBody':%s}", id, patch.replace('\'', '"'));
    }
    JsonObject item =
        json(
            "{'id':'%s','key':'%s','writer':%d,'unique':%d,'group':%d,'note':'%s'}",
            id, key, number, ++serial, group, Data.noise(random, random.nextInt(600)));
    attempted.put(id, item);
    String type = former == null ? "Create" : "Replace";
    return json("{'operationType':'%s','id':'%s','resourceBody':%s}", type, id, item);
  }

  private static Reply sendAlone(
      ContainerClient container, PartitionKey key, JsonObject operation) {
    String id = operation.requiredString("id");
    JsonObject body = operation.object("resourceBody").orElse(JsonObject.EMPTY);
    return OrreryClient.await(
        switch (operation.requiredString("operationType")) {
          case "Create" -> container.createItem(key, body, new Headers());
          case "Replace" -> container.replaceItem(key, body, new Headers());
          case "Delete" -> container.deleteItem(key, id, new Headers());
          default ->
              container
                  .client()
                  .send(
                      Verb.PATCH,
                      container.name().path().child("docs", id),
                      ContainerClient.scopedTo(key),
                      Json.toBytes(body));
        });
  }

  /** Checks its items among all, and goes on from whichever of the two states they are in. */
  void check(List<JsonObject> all) {
    Map<String, JsonObject> found =
        all.stream()
            .filter(item -> item.get("writer").equals(JsonNumber.of(number)))
            .collect(Collectors.toMap(item -> item.requiredString("id"), item -> item));
    if (!found.equals(attempted)) {
      assertThat(found).as("the items of writer %d", number).isEqualTo(acknowledged);
    }
    acknowledged = found;
    attempted = found;
  }

  long requests() {
    return requests;
  }
}
