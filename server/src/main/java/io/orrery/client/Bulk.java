package io.orrery.client;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * One bulk request: operations under any keys, each of which succeeds or fails alone. Add them,
 * {@link #send} it, then wait for its {@link #results}. One thread uses it.
 */
public final class Bulk {
  private static final int FULL_BYTES = Limits.BATCH_BYTES / 2;

  private final ContainerClient container;
  private final Headers headers;
  private final List<byte[]> operations = new ArrayList<>();
  private int bytes;
  private CompletableFuture<Reply> reply =
      CompletableFuture.failedFuture(new IllegalStateException("the request was not sent"));

  /**
   * What became of one operation.
   *
   * @param item undefined unless one came back
   */
  public record Result(int status, double charge, JsonValue item, String message) {
    public boolean isSuccess() {
      return status < Failure.BAD_REQUEST.status();
    }

    public ClientException asFailure() {
      return new ClientException(message, null);
    }
  }

  public Bulk(ContainerClient container, Headers options) {
    this.container = container;
    this.headers =
        new Headers()
            .setAll(options)
            .set(Header.IS_BATCH, "true")
            .set(Header.BATCH_ATOMIC, "false")
            .set(Header.BATCH_CONTINUE_ON_ERROR, "true");
  }

  public static byte[] create(JsonObject item) {
    return Json.toBytes(operation("Create").put("resourceBody", item).build());
  }

  public static byte[] upsert(JsonObject item) {
    return Json.toBytes(operation("Upsert").put("resourceBody", item).build());
  }

  public static byte[] read(PartitionKey key, String id) {
    return Json.toBytes(
        operation("Read").put("partitionKey", key.toString()).put("id", id).build());
  }

  private static JsonObject.Builder operation(String type) {
    return JsonObject.builder().put("operationType", type);
  }

  /** Adds an operation if there is room for it, as there always is for the first. */
  public boolean offer(byte[] operation) {
    boolean full =
        operations.size() == Limits.BATCH_OPERATIONS || bytes + operation.length > FULL_BYTES;
    if (full && !operations.isEmpty()) {
      return false;
    }
    add(operation);
    return true;
  }

  public void add(byte[] operation) {
    operations.add(operation);
    bytes += operation.length;
  }

  public Bulk send() {
    reply = post(operations);
    return this;
  }

  /**
   * Waits for each operation's result, in order. Throttled operations are sent again for as long as
   * the client's patience lasts. A failure that is no fault of an operation is thrown.
   */
  public List<Result> results() {
    List<Result> results = new ArrayList<>();
    Duration patience = container.client().settings().throttlePatience();
    Duration wait = collect(OrreryClient.await(reply), operations, patience, results);
    while (results.size() < operations.size()) {
      LockSupport.parkNanos(wait.toNanos());
      int settled = results.size();
      List<byte[]> rest = operations.subList(settled, operations.size());
      wait = collect(OrreryClient.await(post(rest)), rest, patience, results);
      patience =
          results.size() > settled
              ? container.client().settings().throttlePatience()
              : patience.minus(wait);
    }
    return results;
  }

  /** Adds results up to the first that must be asked for again, and says how long to wait. */
  private Duration collect(Reply answer, List<byte[]> sent, Duration patience, List<Result> into) {
    if (answer.status() == Failure.BAD_REQUEST.status()
        || answer.status() == Failure.TOO_LARGE.status()) {
      sent.forEach(operation -> into.add(sent.size() == 1 ? refused(answer) : alone(operation)));
      return Duration.ZERO;
    }
    for (JsonValue element : ((JsonArray) Json.parse(answer.orThrow().body())).elements()) {
      JsonObject json = (JsonObject) element;
      int status = json.integer("statusCode").orElseThrow().intValue();
      long substatus = json.integer("subStatusCode").orElse(0L);
      Duration wait = Duration.ofMillis(json.integer("retryAfterMilliseconds").orElse(0L));
      boolean throttled = status == Failure.THROTTLED.status() && wait.compareTo(patience) < 0;
      if (throttled || substatus == Failure.RESPONSE_TOO_LARGE.substatus()) {
        return wait;
      }
      double charge = ((JsonNumber) json.get("requestCharge")).value();
      String message = json.string("message").orElse("");
      into.add(new Result(status, charge, json.get("resourceBody"), message));
    }
    return Duration.ZERO;
  }

  private static Result refused(Reply answer) {
    return new Result(answer.status(), 0, JsonUndefined.UNDEFINED, answer.errorMessage());
  }

  /** One operation can spoil the whole request; sending each alone finds out which. */
  private Result alone(byte[] operation) {
    var single = new Bulk(container, headers);
    single.add(operation);
    return single.send().results().get(0);
  }

  private CompletableFuture<Reply> post(List<byte[]> some) {
    var body = new ByteArrayBuilder(bytes + some.size() + 1);
    for (byte[] operation : some) {
      body.write(body.size() == 0 ? '[' : ',');
      body.write(operation);
    }
    body.write(']');
    return container
        .client()
        .send(Verb.POST, container.name().path().child("docs"), headers, body.toByteArray());
  }
}
