package io.orrery.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.SqlQuery;
import io.orrery.testing.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Keeps many requests of every weight under way, on a fixed set of items. */
final class Flood {
  /** In every item, and never to be seen in a log. */
  static final String SECRET = "an-items-own-words";

  private static final String LARGE = SECRET.repeat(100_000);
  private static final int SMALL_ITEMS = 2000;
  private static final int LARGE_ITEMS = 4;
  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM c",
          "SELECT VALUE COUNT(1) FROM c WHERE c.n > 5",
          "SELECT DISTINCT VALUE c.text FROM c ORDER BY c.text",
          "SELECT c.n, COUNT(1) AS items FROM c GROUP BY c.n");

  private final ContainerClient container;
  private final SplittableRandom random;
  private final byte[] large = Json.toBytes(large(0));

  /** Small on the wire, and large once parsed. */
  private final byte[] dense =
      ("{\"id\":\"dense\",\"list\":[" + "{},".repeat(100_000) + "0]}").getBytes(UTF_8);

  Flood(ContainerClient container, SplittableRandom random) {
    this.container = container;
    this.random = random;
  }

  static ContainerClient newContainer(OrreryClient client) {
    ContainerClient container = Data.create(client, "flood", "/id", "{}");
    for (int n = 0; n < LARGE_ITEMS; n++) {
      upsert(container, large(n)).join().orThrow();
    }
    return container;
  }

  static JsonObject large(int n) {
    return JsonObject.builder().put("id", "large" + n).put("text", LARGE).build();
  }

  static CompletableFuture<Reply> upsert(ContainerClient container, JsonObject item) {
    return container.upsertItem(PartitionKey.of(item.get("id")), item, new Headers());
  }

  /** Sends requests all at once, and counts their answers by status and sub-status. */
  Map<String, Long> burst(int requests) {
    List<CompletableFuture<String>> outcomes = new ArrayList<>();
    for (int n = 0; n < requests; n++) {
      outcomes.add(
          next()
              .handle(
                  (reply, lost) ->
                      lost == null ? reply.status() + "/" + reply.substatus() : "closed"));
    }
    return outcomes.stream()
        .collect(
            Collectors.groupingBy(CompletableFuture::join, TreeMap::new, Collectors.counting()));
  }

  private CompletableFuture<Reply> next() {
    String someLarge = "large" + random.nextInt(LARGE_ITEMS);
    int small = random.nextInt(SMALL_ITEMS);
    return switch (random.nextInt(16)) {
      case 0, 1 -> post(keyed("large0").set(Header.IS_UPSERT, "true"), large);
      case 2 -> post(keyed("dense").set(Header.IS_UPSERT, "true"), dense);
      case 3 -> send(Verb.GET, someLarge, "");
      case 4 -> send(Verb.PATCH, someLarge, "[{\"op\":\"incr\",\"path\":\"/n\",\"value\":1}]");
      case 5 ->
          post(
              new Headers().set(Header.IS_QUERY, "true"),
              Json.toBytes(SqlQuery.of(QUERIES.get(small % QUERIES.size())).toJson()));
      default ->
          upsert(
              container,
              TestServer.json("{'id':'%d','n':%d,'text':'%s'}", small, small % 10, SECRET));
    };
  }

  private CompletableFuture<Reply> post(Headers headers, byte[] body) {
    return container.client().send(Verb.POST, container.name().path().child("docs"), headers, body);
  }

  private CompletableFuture<Reply> send(Verb verb, String id, String body) {
    ResourcePath item = container.name().path().child("docs", id);
    return container.client().send(verb, item, keyed(id), body.getBytes(UTF_8));
  }

  private static Headers keyed(String id) {
    return ContainerClient.scopedTo(PartitionKey.of(new JsonString(id)));
  }
}
