package io.orrery.load;

import io.orrery.client.ContainerClient;
import io.orrery.client.KeyRange;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.KeyScope;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.QueryTemplate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Sends the requests that count, and tallies each by the physical partition that answered. */
final class Requests {
  private final ContainerClient container;
  private final Keying keying;
  private final Map<String, Tally> byPartition = new ConcurrentHashMap<>();
  private volatile List<KeyRange> ranges;

  Requests(ContainerClient container, Keying keying) {
    this.container = container;
    this.keying = keying;
    this.ranges = container.ranges();
    ranges.forEach(range -> byPartition.put(range.id(), new Tally()));
  }

  Map<String, Tally> byPartition() {
    return byPartition;
  }

  CompletableFuture<Outcome> send(Supplier<CompletableFuture<Reply>> request) {
    return tallied(request).thenApply(Outcome::of);
  }

  private CompletableFuture<Reply> tallied(Supplier<CompletableFuture<Reply>> request) {
    long start = System.nanoTime();
    return request
        .get()
        .thenApply(
            reply -> {
              reply
                  .headers()
                  .get(Header.RANGE_ID)
                  .ifPresent(
                      id ->
                          byPartition
                              .computeIfAbsent(id, unused -> new Tally())
                              .add(Outcome.of(reply), start));
              return reply;
            });
  }

  /**
   * Runs a query as SDKs do: on all of its physical partitions at once, and each to its last page.
   */
  CompletableFuture<Outcome> query(BoundQuery query) {
    KeyScope scope = keying.scopeOf(query);
    byte[] body = Json.toBytes(query.source().toJson());
    if (scope.isSingleKey()) {
      return pages(ContainerClient.scopedTo(scope.keys().get(0)), body);
    }
    List<HashInterval> intervals = scope.intervals();
    return all(
        ranges.stream()
            .filter(range -> intervals.stream().anyMatch(boundsOf(range)::overlaps))
            .map(range -> pages(new Headers().set(Header.RANGE_ID, range.id()), body))
            .toList());
  }

  private static HashInterval boundsOf(KeyRange range) {
    return new HashInterval(
        KeyHash.parse(range.minInclusive()), KeyHash.parse(range.maxExclusive()));
  }

  private CompletableFuture<Outcome> pages(Headers scope, byte[] body) {
    Headers headers =
        OrreryClient.queryHeaders()
            .setAll(scope)
            .set(Header.MAX_ITEM_COUNT, QueryTemplate.PAGE_ROWS);
    return tallied(() -> post(headers, body))
        .thenCompose(
            page -> {
              if (page.status() == Failure.RANGE_GONE.status()) {
                return afterSplit(scope, body);
              }
              Outcome outcome = Outcome.of(page);
              return page.continuation()
                  .map(
                      token ->
                          pages(scope.set(Header.CONTINUATION, token), body)
                              .thenApply(outcome::plus))
                  .orElseGet(() -> CompletableFuture.completedFuture(outcome));
            });
  }

  /** Goes on in the ranges that took the place of one that has split or merged. */
  private CompletableFuture<Outcome> afterSplit(Headers scope, byte[] body) {
    String gone = scope.get(Header.RANGE_ID).orElse("");
    return CompletableFuture.supplyAsync(container::ranges)
        .thenCompose(
            current -> {
              ranges = current;
              return all(
                  current.stream()
                      .filter(range -> range.parents().contains(gone))
                      .map(
                          range ->
                              pages(
                                  new Headers().setAll(scope).set(Header.RANGE_ID, range.id()),
                                  body))
                      .toList());
            });
  }

  CompletableFuture<Outcome> batch(PartitionKey key, List<JsonObject> items) {
    List<JsonObject> creates =
        items.stream()
            .map(
                item ->
                    JsonObject.builder()
                        .put("operationType", "Create")
                        .put("resourceBody", item)
                        .build())
            .toList();
    Headers headers =
        ContainerClient.scopedTo(key).set(Header.IS_BATCH, "true").set(Header.BATCH_ATOMIC, "true");
    return send(() -> post(headers, Json.toBytes(JsonArray.copyOf(creates))));
  }

  private CompletableFuture<Reply> post(Headers headers, byte[] body) {
    return container.client().send(Verb.POST, container.name().path().child("docs"), headers, body);
  }

  static CompletableFuture<Outcome> all(List<CompletableFuture<Outcome>> parts) {
    return parts.stream()
        .reduce((first, second) -> first.thenCombine(second, Outcome::plus))
        .orElseGet(() -> CompletableFuture.completedFuture(Outcome.nothing()));
  }
}
