package io.orrery.client;

import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonRecords;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** A client of one Orrery server. Safe for concurrent use. */
public final class OrreryClient implements AutoCloseable {
  private static final byte[] NO_BODY = {};
  private static final Duration SHORTEST_RETRY_WAIT = Duration.ofMillis(1);

  private final ClientSettings settings;
  private final RequestSigner signer;
  private final ConnectionPool connections;

  public OrreryClient(ClientSettings settings) {
    this(settings, InstantSource.system());
  }

  /** A client that dates its requests by this clock. */
  public OrreryClient(ClientSettings settings, InstantSource clock) {
    this.settings = settings;
    this.signer = new RequestSigner(settings.key(), clock);
    this.connections = new ConnectionPool(settings);
  }

  public ClientSettings settings() {
    return settings;
  }

  /**
   * Signs and sends a request. The future holds the reply, whatever its status, and fails with
   * {@link ClientException} if there is none. Leave the headers and body unchanged until then.
   */
  public CompletableFuture<Reply> send(Verb verb, ResourcePath path, Headers headers, byte[] body) {
    Supplier<CompletableFuture<Reply>> attempt =
        () -> connections.exchange(() -> signer.sign(verb, path, headers, body));
    Duration patience = settings.throttlePatience();
    return patience.isZero() ? attempt.get() : retryWhileThrottled(attempt, patience);
  }

  public CompletableFuture<Reply> send(Verb verb, ResourcePath path, Headers headers) {
    return send(verb, path, headers, NO_BODY);
  }

  private CompletableFuture<Reply> retryWhileThrottled(
      Supplier<CompletableFuture<Reply>> attempt, Duration patience) {
    var outcome = new CompletableFuture<Reply>();
    retryInto(outcome, attempt, patience);
    return outcome;
  }

  // Each attempt completes the one future itself; a chain of thousands would overflow the stack.
  @SuppressWarnings("FutureReturnValueIgnored")
  private void retryInto(
      CompletableFuture<Reply> outcome,
      Supplier<CompletableFuture<Reply>> attempt,
      Duration patience) {
    attempt
        .get()
        .whenComplete(
            (reply, failure) -> {
              if (failure != null) {
                outcome.completeExceptionally(failure);
              } else if (reply.status() != Failure.THROTTLED.status() || patience.isNegative()) {
                outcome.complete(reply);
              } else {
                Duration wait = reply.retryAfter().plus(SHORTEST_RETRY_WAIT);
                connections
                    .after(wait)
                    .execute(() -> retryInto(outcome, attempt, patience.minus(wait)));
              }
            });
  }

  /** Waits for a future of this client, and throws its failure unwrapped. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Sends a request and waits. Throws {@link ClientException} unless it succeeds. */
  public Reply call(Verb verb, ResourcePath path, Headers headers, byte[] body) {
    return await(send(verb, path, headers, body)).orThrow();
  }

  public Reply call(Verb verb, ResourcePath path) {
    return call(verb, path, new Headers(), NO_BODY);
  }

  /** Sends a record, as Orrery's own API takes them; {@link Reply#as} reads the answer. */
  public Reply call(Verb verb, ResourcePath path, Record body) {
    return call(verb, path, new Headers(), JsonRecords.toBytes(body));
  }

  /** Reads a record from Orrery's own API. */
  public <T> T get(ResourcePath path, Class<T> recordType) {
    return call(Verb.GET, path).as(recordType);
  }

  /** Reads a resource, which may not exist. */
  public Optional<JsonObject> find(ResourcePath path, Headers headers) {
    Reply reply = await(send(Verb.GET, path, headers));
    return reply.status() == Failure.NOT_FOUND.status()
        ? Optional.empty()
        : Optional.of(reply.orThrow().json());
  }

  /** Creates a resource in a feed. Returns false, changing nothing, if it exists. */
  public boolean createIfAbsent(ResourcePath feed, JsonObject resource, Headers options) {
    Reply reply = await(send(Verb.POST, feed, options, Json.toBytes(resource)));
    return reply.status() != Failure.CONFLICT.status() && reply.orThrow().isSuccess();
  }

  /** Creates a database unless it exists, and says whether it did. */
  public boolean createDatabase(String id, Headers options) {
    JsonObject database = JsonObject.builder().put("id", id).build();
    return createIfAbsent(ResourcePath.of("dbs"), database, options);
  }

  public void deleteDatabase(String id) {
    call(Verb.DELETE, ResourcePath.of("dbs", id));
  }

  public List<JsonObject> databases() {
    return feed(ResourcePath.of("dbs"), new Headers()).objects("Databases");
  }

  public List<JsonObject> containers(String database) {
    return feed(ResourcePath.of("dbs", database, "colls"), new Headers())
        .objects("DocumentCollections");
  }

  /** The offer of a database or container, if it has throughput of its own. */
  public Optional<Offer> offerOf(JsonObject resource) {
    return feed(ResourcePath.of("offers"), new Headers()).objects("Offers").stream()
        .filter(offer -> offer.get("offerResourceId").equals(resource.get("_rid")))
        .findFirst()
        .map(Offer::new);
  }

  public Reply replaceOffer(Offer offer) {
    return call(Verb.PUT, offer.path(), new Headers(), Json.toBytes(offer.json()));
  }

  public ContainerClient container(ContainerName name) {
    return new ContainerClient(this, name);
  }

  /** The pages of a feed. */
  public Pages feed(ResourcePath path, Headers headers) {
    return new Pages(headers, paged -> send(Verb.GET, path, paged));
  }

  /** What marks a request as a query, which may cross partitions. */
  public static Headers queryHeaders() {
    return new Headers()
        .set(Header.IS_QUERY, "true")
        .set(Header.CONTENT_TYPE, "application/query+json")
        .set(Header.ENABLE_CROSS_PARTITION, "true");
  }

  /** The pages of a query on a feed; the body has {@code query} and perhaps {@code parameters}. */
  public Pages query(ResourcePath path, JsonObject query, Headers options) {
    Headers headers = queryHeaders().setAll(options);
    byte[] body = Json.toBytes(query);
    return new Pages(headers, paged -> send(Verb.POST, path, paged, body));
  }

  @Override
  public void close() {
    connections.close();
  }
}
