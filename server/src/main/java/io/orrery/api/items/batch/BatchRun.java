package io.orrery.api.items.batch;

import io.orrery.api.call.Call;
import io.orrery.api.call.Scopes;
import io.orrery.api.items.Items;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.items.ItemWriter;
import io.orrery.engine.items.Scope;
import io.orrery.engine.items.Transaction;
import io.orrery.engine.metering.Target;
import io.orrery.model.Failure;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.RequestUnits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs the operations of one request, in order, on a worker thread. Each run is used once. */
final class BatchRun {
  private final Call call;
  private final Container container;
  private final ItemWriter writer;
  private final List<BatchEntry> entries;
  private final boolean minimal;
  private final List<BatchResult> results = new ArrayList<>();
  private final Map<Integer, Throwable> unstored = new ConcurrentHashMap<>();
  private long responseBytes;

  BatchRun(Call call, List<BatchEntry> entries) {
    this.call = call;
    this.container = call.container();
    this.writer = call.engine().writer();
    this.entries = entries;
    this.minimal = Items.wantsNoItem(call);
  }

  /** The results, which must not be sent until the run's future says that they are durable. */
  List<BatchResult> results() {
    return results;
  }

  /** All of the operations in one transaction, or none of them. */
  CompletableFuture<?> atomically() {
    LogicalKey key = call.key();
    entries.forEach(entry -> statedKey(entry).ifPresent(stated -> checkSameKey(stated, key)));
    return writer.transactHere(
        container,
        key,
        call.meter(),
        transaction -> {
          for (BatchEntry entry : entries) {
            if (attempt(entry, transaction) instanceof BatchResult.Failed) {
              transaction.rollBack();
              results.replaceAll(BatchRun::undone);
              return finishWith(BatchResult.NOT_DONE);
            }
          }
          return results;
        });
  }

  private Optional<PartitionKey> statedKey(BatchEntry entry) {
    return entry.statedKey().map(key -> key.size() > 0 ? key : call.impliedKey().orElse(key));
  }

  private static void checkSameKey(PartitionKey stated, LogicalKey key) {
    if (!stated.equals(key.value())) {
      throw Failure.KEY_MISMATCH.because(
          "A transactional batch stays within one partition key, but this one has %s and %s.",
          key.value(), stated);
    }
  }

  private static BatchResult undone(BatchResult result) {
    return result instanceof BatchResult.Done ? BatchResult.NOT_DONE : result;
  }

  /** Each operation in a transaction of its own. They share syncs, and none waits for one. */
  CompletableFuture<?> oneByOne(boolean continueOnError) {
    Scope scope = Scopes.of(call);
    List<CompletableFuture<?>> syncs = new ArrayList<>();
    for (BatchEntry entry : entries) {
      try {
        int index = results.size();
        syncs.add(
            writer
                .transactHere(
                    container,
                    locate(entry, scope),
                    call.meter(),
                    transaction -> attempt(entry, transaction))
                .whenComplete((done, failure) -> noteIfNotStored(index, failure)));
      } catch (RequestException refusal) {
        boolean moved = refusal.failure() == Failure.OWNER_CHANGED;
        if (moved || refusal.failure() == Failure.THROTTLED) {
          // The rest are refused too, so that a retry cannot land after a later write to its item.
          if (!moved) {
            countRestAsThrottled(scope);
          }
          finishWith(moved ? sendAgain() : new BatchResult.Failed(refusal, 0));
          break;
        }
        results.add(new BatchResult.Failed(refusal, 0));
      }
      if (!continueOnError && results.stream().anyMatch(BatchResult.Failed.class::isInstance)) {
        finishWith(BatchResult.NOT_DONE);
        break;
      }
    }
    return CompletableFuture.allOf(syncs.toArray(CompletableFuture<?>[]::new));
  }

  /** Statistics would otherwise see one 429 where the client sees many, and understate demand. */
  private void countRestAsThrottled(Scope scope) {
    Partition spent = call.meter().lastTarget().orElseThrow().partition();
    for (BatchEntry entry : entries.subList(results.size() + 1, entries.size())) {
      targetOf(entry, scope)
          .filter(target -> target.partition().equals(spent))
          .ifPresent(call.meter()::refuse);
    }
  }

  private Optional<Target> targetOf(BatchEntry entry, Scope scope) {
    try {
      return Optional.of(Target.of(container, locate(entry, scope)));
    } catch (RequestException reportedOnItsRetry) {
      return Optional.empty();
    }
  }

  private void noteIfNotStored(int index, @Nullable Throwable failure) {
    if (failure != null) {
      unstored.put(index, failure);
    }
  }

  /**
   * The results of a run whose syncs failed only because another node took a partition over. Some
   * of the operations are stored, so the client must repeat the others and not the whole request.
   */
  Optional<List<BatchResult>> resultsAfterTakeover() {
    if (unstored.isEmpty() || !unstored.values().stream().allMatch(Failure.OWNER_CHANGED::caused)) {
      return Optional.empty();
    }

    unstored.keySet().forEach(index -> results.set(index, sendAgain()));
    return Optional.of(results);
  }

  /** A 429 is the only result of one operation that every SDK retries. */
  private static BatchResult sendAgain() {
    RequestException moved =
        Failure.THROTTLED.because("The partition is moving to another node. Retry.");
    return new BatchResult.Failed(moved.withRetryAfter(Duration.ofMillis(50)), 0);
  }

  private LogicalKey locate(BatchEntry entry, Scope scope) {
    PartitionKey key =
        statedKey(entry)
            .or(() -> Optional.ofNullable(scope.key()))
            .orElseGet(() -> entry.keyOfItem(container.key()));
    LogicalKey located = container.key().locate(key);
    if (!scope.contains(located)) {
      throw Failure.KEY_MISMATCH.because(
          "The partition key %s lies outside the range that the request names.", key);
    }
    return located;
  }

  /** Does one operation, and records and returns its result. */
  private BatchResult attempt(BatchEntry entry, Transaction transaction) {
    BatchResult result;
    try {
      result = apply(entry, transaction);
    } catch (RequestException refusal) {
      result = new BatchResult.Failed(refusal, transaction.charge(RequestUnits.FAILED_WRITE));
    }
    results.add(result);
    return result;
  }

  private BatchResult apply(BatchEntry entry, Transaction transaction) {
    if (responseBytes > Limits.RESPONSE_BYTES) {
      throw Failure.RESPONSE_TOO_LARGE.because(
          "The results so far fill the 4 MB of a response. Send fewer operations at a time.");
    }
    var done = BatchResult.Done.of(entry, entry.operation().applyTo(transaction), minimal);
    responseBytes += done.item() == null ? 0 : done.item().size();
    return done;
  }

  /** Gives one result to all the operations that have none yet. */
  private List<BatchResult> finishWith(BatchResult result) {
    results.addAll(Collections.nCopies(entries.size() - results.size(), result));
    return results;
  }
}
