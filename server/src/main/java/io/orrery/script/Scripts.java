package io.orrery.script;

import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.items.ItemResult;
import io.orrery.engine.items.Transaction;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.operations.ItemOperation;
import io.orrery.engine.scripts.StoredScript;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.RequestUnits;
import io.orrery.script.sandbox.Message;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.function.QueryContext;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Runs stored procedures, triggers and user-defined functions. */
public final class Scripts implements AutoCloseable {
  private static final int THREADS = 32;

  /** After this, calls to the collection are not accepted, which tells a script to wind up. */
  private static final Duration ACCEPTING = Duration.ofMillis(3500);

  private final Engine engine;
  private final SandboxPool sandboxes = new SandboxPool();
  private final ThreadPool threads = new ThreadPool("script", THREADS);

  /** A write, and the body of its response if a trigger set another. */
  public record Triggered(ItemResult result, JsonValue responseBody) {}

  public Scripts(Engine engine) {
    this.engine = engine;
  }

  /** Refuses source that does not compile. It blocks. */
  public void check(String source) {
    Message work = Message.of(Message.Type.CHECK, source);
    Message last = sandboxes.with(sandbox -> sandbox.perform(work, () -> source, asked -> "null"));
    if (last.type() == Message.Type.FAILED) {
      throw Failure.BAD_REQUEST.because(
          "Encountered exception while compiling Javascript. Exception = SyntaxError: %s",
          last.text());
    }
  }

  /** What a query needs to run. It is refused if it calls a function that does not exist. */
  public QueryContext contextFor(Container container, BoundQuery query) {
    return query.udfNames().isEmpty()
        ? QueryContext.of(engine.clock())
        : new UserFunctions(engine, container, query, sandboxes::with);
  }

  /** Runs a stored procedure as one transaction, which is undone if the outcome is an error. */
  public CompletableFuture<ScriptOutcome> execute(
      Container container,
      LogicalKey key,
      Meter meter,
      StoredScript procedure,
      JsonArray arguments) {
    return transact(
        container,
        key,
        meter,
        transaction -> {
          ScriptOutcome outcome =
              run(procedure, transaction, JsonObject.builder().put("arguments", arguments));
          if (outcome.error() != null) {
            transaction.rollBack();
          }
          return outcome;
        });
  }

  /** Does a write between the triggers of these names, all in one transaction. */
  public CompletableFuture<Triggered> write(
      Container container,
      LogicalKey key,
      Meter meter,
      ItemOperation operation,
      Optional<String> preName,
      Optional<String> postName) {
    Optional<Trigger> pre =
        preName.map(name -> Trigger.named(engine, container, name, "pre", operation));
    Optional<Trigger> post =
        postName.map(name -> Trigger.named(engine, container, name, "post", operation));
    return transact(
        container,
        key,
        meter,
        transaction -> {
          ItemOperation actual =
              pre.map(trigger -> before(trigger, operation, transaction)).orElse(operation);
          ItemResult result = actual.applyTo(transaction);
          JsonValue body =
              post.map(trigger -> after(trigger, actual, result, transaction))
                  .orElse(JsonUndefined.UNDEFINED);
          return new Triggered(result, body);
        });
  }

  private ItemOperation before(Trigger trigger, ItemOperation operation, Transaction transaction) {
    JsonValue body = run(trigger.script(), transaction, inputOf(operation)).orThrow().requestBody();
    if (!body.isDefined() || !(operation instanceof ItemOperation.Put put)) {
      return operation;
    }
    if (body instanceof JsonObject item) {
      return put.with(item);
    }
    throw Failure.BAD_REQUEST.because("A pre-trigger must leave an object as the request's body.");
  }

  private JsonValue after(
      Trigger trigger, ItemOperation operation, ItemResult result, Transaction transaction) {
    JsonObject.Builder input = inputOf(operation).put("response", result.item().parse());
    return run(trigger.script(), transaction, input).orThrow().responseBody();
  }

  private static JsonObject.Builder inputOf(ItemOperation operation) {
    return JsonObject.builder()
        .put("operationType", Trigger.operationType(operation))
        .put(
            "request",
            operation instanceof ItemOperation.Put put ? put.item() : JsonUndefined.UNDEFINED);
  }

  private ScriptOutcome run(
      StoredScript script, Transaction transaction, JsonObject.Builder input) {
    Container container = transaction.container();
    input
        .put("selfLink", container.selfLink())
        .put("altLink", CollectionCalls.altLink(container))
        .put("acceptingMillis", ACCEPTING.toMillis());
    var work =
        new Message(Message.Type.RUN, script.stamp().bareEtag(), 0, input.build().toString());
    transaction.charge(RequestUnits.PROCEDURE);
    return ScriptOutcome.of(
        sandboxes.with(
            sandbox ->
                sandbox.perform(
                    work,
                    script::source,
                    new CollectionCalls(engine, transaction, sandbox)::answer)));
  }

  private <T> CompletableFuture<T> transact(
      Container container, LogicalKey key, Meter meter, Function<Transaction, T> body) {
    return CompletableFuture.completedFuture(engine.writer())
        .thenComposeAsync(writer -> writer.transactHere(container, key, meter, body), threads);
  }

  /** Stops every script, and waits for their transactions to be undone. */
  @Override
  public void close() {
    sandboxes.close();
    threads.close();
  }
}
