package io.orrery.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.Scope;
import io.orrery.engine.items.Transaction;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.operations.ItemOperation;
import io.orrery.engine.operations.ItemPatch;
import io.orrery.engine.query.Page;
import io.orrery.engine.query.QueryRequest;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.RequestUnits;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * Does what one script asks of its collection, in its transaction. The calls come several at a
 * time, from server-api.js, and each has its own result or error.
 */
final class CollectionCalls {
  private static final SqlQuery EVERY_ITEM = SqlQuery.of("SELECT * FROM c");
  private static final int DEFAULT_PAGE_SIZE = 100;

  /** A transaction keeps every item that it touches. Past this many bytes it is asked to finish. */
  private static final long ENOUGH_BYTES = 32L << 20;

  private final Engine engine;
  private final Transaction transaction;
  private final Container container;
  private final Sandbox sandbox;
  private final Map<String, StoredItem> writtenByRid = new HashMap<>();
  private long heldBytes;
  private boolean earlierWritesAreSynced;

  CollectionCalls(Engine engine, Transaction transaction, Sandbox sandbox) {
    this.engine = engine;
    this.transaction = transaction;
    this.container = transaction.container();
    this.sandbox = sandbox;
    transaction.uncommitted().items().values().forEach(item -> item.ifPresent(this::remember));
  }

  /** The store cannot tell the id behind the rid of an item that is not committed yet. */
  private void remember(StoredItem item) {
    writtenByRid.put(container.childRid(ResourceId.ChildKind.ITEM, item.number()), item);
  }

  static String altLink(Container container) {
    return "dbs/" + container.database().name() + "/colls/" + container.name();
  }

  /** Answers as many of the calls as fit one response. The script sends the others again. */
  String answer(String calls) {
    var results = new StringJoiner(",", "{\"results\":[", "]");
    for (JsonObject call : Json.parseObject(calls).objects("calls")) {
      if (heldBytes > 2 * ENOUGH_BYTES) {
        throw Failure.TOO_LARGE.because(
            "The script touched more than %d MB of items, so its changes were undone. Have it"
                + " return once a call is not accepted.",
            (2 * ENOUGH_BYTES) >> 20);
      }
      results.add(attempt(call));
      if (results.length() > Limits.RESPONSE_BYTES || !sandbox.isUsable()) {
        break;
      }
    }
    return results + ",\"enough\":" + (heldBytes > ENOUGH_BYTES) + "}";
  }

  private String attempt(JsonObject call) {
    try {
      String method = call.requiredString("method");
      JsonObject options = call.object("options").orElse(JsonObject.EMPTY);
      return method.equals("query") ? query(call, options) : onItem(method, call, options);
    } catch (RequestException refusal) {
      if (!sandbox.isUsable()) {
        throw refusal;
      }
      transaction.charge(RequestUnits.FAILED_WRITE);
      return JsonObject.builder()
          .put("status", refusal.failure().status())
          .put("message", refusal.getMessage())
          .build()
          .toString();
    }
  }

  private String onItem(String method, JsonObject call, JsonObject options) {
    String link = call.requiredString("link");
    String etag = options.string("etag").orElse(null);
    ItemOperation operation =
        switch (method) {
          case "create" -> new ItemOperation.Create(newItem(call, options));
          case "upsert" -> new ItemOperation.Upsert(newItem(call, options), etag);
          case "replace" -> new ItemOperation.Replace(idAt(link), item(call), etag);
          case "patch" ->
              new ItemOperation.Patch(idAt(link), ItemPatch.parse(call.get("body")), etag);
          case "delete" -> new ItemOperation.Delete(idAt(link), etag);
          default -> new ItemOperation.Read(idAt(link));
        };
    StoredItem item = operation.applyTo(transaction).item();
    heldBytes += item.size();
    if (operation instanceof ItemOperation.Put) {
      remember(item);
    }
    boolean unchanged = options.string("ifNoneMatch").filter(item.stamp()::matches).isPresent();
    if (operation instanceof ItemOperation.Read && unchanged) {
      return "{\"notModified\":true}";
    }
    return operation instanceof ItemOperation.Delete
        ? "{}"
        : "{\"resource\":" + new String(item.json(), UTF_8) + "}";
  }

  private static JsonObject item(JsonObject call) {
    if (call.get("body") instanceof JsonObject item) {
      return item;
    }
    throw Failure.BAD_REQUEST.because("The document must be an object.");
  }

  private JsonObject newItem(JsonObject call, JsonObject options) {
    checkIsOwn(steps(call.requiredString("link")), call.requiredString("link"));
    JsonObject item = item(call);
    boolean lacksId = item.string("id").orElse("").isEmpty();
    return lacksId && !options.get("disableAutomaticIdGeneration").isTrue()
        ? item.toBuilder().put("id", UUID.randomUUID().toString()).build()
        : item;
  }

  private String query(JsonObject call, JsonObject options) {
    checkIsOwn(steps(call.requiredString("link")), call.requiredString("link"));
    Optional<SqlQuery> asked = call.object("body").map(SqlQuery::fromJson);
    BoundQuery query = container.definition().bind(asked.orElse(EVERY_ITEM));
    long pageSize = options.integer("pageSize").orElse((long) DEFAULT_PAGE_SIZE);
    Scope scope = Scope.of(container.key(), transaction.key().value());
    var context = new UserFunctions(engine, container, query, work -> work.apply(sandbox));
    QueryRequest request =
        QueryRequest.of(container, query, scope, context)
            .withPageSize(
                pageSize < 1 ? Integer.MAX_VALUE : (int) Math.min(pageSize, Integer.MAX_VALUE))
            .resuming(
                options.string("continuation").filter(token -> !token.isEmpty()).orElse(null));
    awaitEarlierWrites();
    // The script was admitted as a whole, so its queries are charged to it and never throttled.
    Meter tally = engine.metering().newMeter(Meter.Terms.EXEMPT);
    Page page =
        engine
            .queries()
            .run(asked.isEmpty() ? request.asFeed() : request, tally, transaction.uncommitted());
    transaction.charge(tally.total());

    var rows = new StringJoiner(",", "{\"resource\":[", "]");
    page.rows().forEach(row -> rows.add(new String(row, UTF_8)));
    String token = page.continuation();
    return rows + (token == null ? "" : ",\"continuation\":" + new JsonString(token)) + "}";
  }

  /** Queries read what is synced, and the key's previous transaction may still be on its way. */
  private void awaitEarlierWrites() {
    if (!earlierWritesAreSynced) {
      engine.committer().drain();
      earlierWritesAreSynced = true;
    }
  }

  /** The id of the item that a link names, by its {@code _self} or after the collection's name. */
  private String idAt(String link) {
    List<String> steps = steps(link);
    checkIsOwn(steps, link);
    if (steps.size() != 6 || !steps.get(4).equals("docs")) {
      throw Failure.BAD_REQUEST.because("'%s' is not the link of a document.", link);
    }
    String name = steps.get(5);
    if (!steps.get(1).equals(container.database().rid())) {
      return name;
    }
    StoredItem written = writtenByRid.get(name);
    if (written != null) {
      return written.parse().requiredString("id");
    }
    awaitEarlierWrites();
    return engine.reader().idOf(container, transaction.key(), name);
  }

  private static List<String> steps(String link) {
    return Arrays.stream(link.split("/", -1)).filter(step -> !step.isEmpty()).toList();
  }

  private void checkIsOwn(List<String> steps, String link) {
    String collection = String.join("/", steps.subList(0, Math.min(4, steps.size())));
    if (!collection.equals(altLink(container)) && !container.selfLink().equals(collection + "/")) {
      throw Failure.BAD_REQUEST.because(
          "A script can reach only its own collection, and '%s' is not in it.", link);
    }
  }
}
