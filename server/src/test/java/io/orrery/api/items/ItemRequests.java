package io.orrery.api.items;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.List;

/** Requests on one container as they are on the wire. Single quotes stand for double ones. */
public record ItemRequests(ContainerClient container) {
  public static final String LATEST = "Incremental Feed";
  public static final String ALL_VERSIONS = "Full-Fidelity Feed";

  /** The rows of a change feed up to its end, and the token from which it goes on. */
  public record Drained(List<JsonObject> rows, String token) {
    public List<String> ids() {
      return rows.stream().map(row -> row.requiredString("id")).toList();
    }
  }

  public static Headers key(String key) {
    return ContainerClient.scopedTo(PartitionKey.parse(key.replace('\'', '"')));
  }

  public Reply send(Verb verb, String path, Headers headers, String body) {
    return container
        .client()
        .send(
            verb,
            container.name().path().child(path.split("/", -1)),
            headers,
            body.replace('\'', '"').getBytes(UTF_8))
        .join();
  }

  public Reply create(String key, String item) {
    return send(Verb.POST, "docs", key(key), item);
  }

  public Reply upsert(String key, String item) {
    return send(Verb.POST, "docs", key(key).set(Header.IS_UPSERT, "true"), item);
  }

  public Reply read(String key, String id) {
    return send(Verb.GET, "docs/" + id, key(key), "");
  }

  /** The item as its author wrote it. */
  public JsonObject stored(String key, String id) {
    return SystemProperties.strip(read(key, id).orThrow().json());
  }

  public Reply delete(String key, String id) {
    return send(Verb.DELETE, "docs/" + id, key(key), "");
  }

  public Reply patch(String key, String id, String patch) {
    return send(Verb.PATCH, "docs/" + id, key(key), patch);
  }

  public Reply deleteAll(String key) {
    return send(Verb.POST, "operations/partitionkeydelete", key(key), "");
  }

  public Reply batch(String key, String... operations) {
    return batch(key(key).set(Header.BATCH_ATOMIC, "True"), List.of(operations));
  }

  public Reply bulk(Headers scope, List<String> operations) {
    return batch(
        scope.set(Header.BATCH_ATOMIC, "False").set(Header.BATCH_CONTINUE_ON_ERROR, "True"),
        operations);
  }

  public Reply batch(Headers headers, List<String> operations) {
    String body = "[" + String.join(",", operations) + "]";
    return send(Verb.POST, "docs", headers.set(Header.IS_BATCH, "True"), body);
  }

  public static String put(String type, String item) {
    return "{'operationType':'%s','resourceBody':%s}".formatted(type, item);
  }

  public static String on(String type, String id) {
    return "{'operationType':'%s','id':'%s'}".formatted(type, id);
  }

  public static List<JsonValue> results(Reply reply) {
    return ((JsonArray) Json.parse(reply.orThrow().body())).elements();
  }

  public static List<Integer> statuses(Reply reply) {
    return results(reply).stream()
        .map(result -> Integer.parseInt(result.get("statusCode").toString()))
        .toList();
  }

  public Reply changes(String mode, Headers options, String token) {
    Headers headers =
        new Headers()
            .setAll(options)
            .set(Header.INCREMENTAL, mode)
            .set(Header.IF_NONE_MATCH, token);
    return send(Verb.GET, "docs", headers, "");
  }

  /** Reads a feed from a token, or from the beginning if that is empty, until it answers 304. */
  public Drained drain(String mode, Headers options, String token) {
    List<JsonObject> rows = new ArrayList<>();
    Reply page = changes(mode, options, token).orThrow();
    while (page.status() == 200) {
      rows.addAll(page.json().objects("Documents"));
      page = changes(mode, options, etag(page)).orThrow();
    }
    return new Drained(rows, etag(page));
  }

  public String now() {
    return drain(LATEST, new Headers(), "*").token();
  }

  /** The ids of the live items. */
  public List<String> ids() {
    return container.items(new Headers()).objects("Documents").stream()
        .map(item -> item.requiredString("id"))
        .toList();
  }

  public static String etag(Reply reply) {
    return reply.headers().get(Header.ETAG).orElseThrow();
  }
}
