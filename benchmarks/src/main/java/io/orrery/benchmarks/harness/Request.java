package io.orrery.benchmarks.harness;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** A request that any server can be sent, and what makes a successful answer to it right. */
public record Request(
    Verb verb, ResourcePath path, Headers headers, byte[] body, Predicate<Reply> isRight) {

  /** Under {@link Wrk}, this text in a body or a header becomes a number never used before. */
  public static final String SERIAL = "~~serial~~~~";

  private static final AccountKey KEY = AccountKey.wellKnown();

  public static Request of(Verb verb, ResourcePath path) {
    return new Request(verb, path, new Headers(), new byte[0], reply -> true);
  }

  public static Request of(Verb verb, ResourcePath path, JsonValue body) {
    var headers = new Headers().set(Header.CONTENT_TYPE, "application/json");
    return new Request(verb, path, headers, Json.toBytes(body), reply -> true);
  }

  public static Request createContainer(ContainerName name, KeyDefinition key) {
    JsonObject container =
        JsonObject.builder().put("id", name.container()).put("partitionKey", key.toJson()).build();
    return of(Verb.POST, ResourcePath.of("dbs", name.database(), "colls"), container);
  }

  public static Request read(ContainerName container, PartitionKey key, String id) {
    return of(Verb.GET, container.path().child("docs", id)).within(key);
  }

  public static Request create(ContainerName container, PartitionKey key, JsonObject item) {
    return of(Verb.POST, container.path().child("docs"), item).within(key);
  }

  public static Request replace(ContainerName container, PartitionKey key, JsonObject item) {
    return of(Verb.PUT, container.path().child("docs", item.requiredString("id")), item)
        .within(key);
  }

  /** A query across partitions, whose parameters are named {@code @p0}, {@code @p1} and so on. */
  public static Request query(ContainerName container, String sql, JsonValue... values) {
    var parameters = new JsonValue[values.length];
    for (int i = 0; i < values.length; i++) {
      parameters[i] = JsonObject.builder().put("name", "@p" + i).put("value", values[i]).build();
    }
    JsonObject query =
        JsonObject.builder().put("query", sql).put("parameters", JsonArray.of(parameters)).build();
    return new Request(
        Verb.POST,
        container.path().child("docs"),
        OrreryClient.queryHeaders(),
        Json.toBytes(query),
        reply -> true);
  }

  public Request within(PartitionKey key) {
    return new Request(verb, path, ContainerClient.scopedTo(key).setAll(headers), body, isRight);
  }

  public Request with(Header header, String value) {
    return new Request(verb, path, new Headers().setAll(headers).set(header, value), body, isRight);
  }

  public Request expecting(Predicate<Reply> test) {
    return new Request(verb, path, headers, body, test);
  }

  /** Judges a query or a feed by the results in its first page. */
  public Request expectingRows(Predicate<List<JsonValue>> test) {
    return expecting(reply -> test.test(reply.json().array("Documents")));
  }

  /** Returns the reply if it is a success and right, and otherwise throws. */
  public Reply check(Reply reply) {
    Run.require(
        reply.isSuccess() && isRight.test(reply), "Wrong answer to %s %s: %s", verb, path, reply);
    return reply;
  }

  Headers signedHeaders() {
    String date = HttpDate.format(Instant.now());
    return new Headers()
        .setAll(headers)
        .set(Header.VERSION, "2020-07-15")
        .set(Header.MS_DATE, date)
        .set(Header.AUTHORIZATION, KEY.authorization(verb, path, date));
  }
}
