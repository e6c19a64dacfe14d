package io.orrery.jobs.follow;

import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.SecondaryIndex;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.Transaction;
import io.orrery.engine.metering.Meter;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.model.SystemProperties;
import io.orrery.partition.LogicalKey;
import io.orrery.store.Draft;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes source items into a job's destination, each with its placement. Writes are queued without
 * waiting for their sync until {@link #settle()}. It belongs to the job's thread.
 */
public final class Destination {
  private static final String LEFT_OUT = "";

  private final Engine engine;
  private final Container container;
  private final @Nullable SecondaryIndex index;
  private final Ledger ledger;
  private final Meter meter;
  private final Pace pace;
  private final List<CompletableFuture<?>> unsynced = new ArrayList<>();

  public Destination(Engine engine, Container container, Ledger ledger, Meter meter, Pace pace) {
    this.engine = engine;
    this.container = container;
    this.index = container.definition().secondaryIndex();
    this.ledger = ledger;
    this.meter = meter;
    this.pace = pace;
  }

  Ledger ledger() {
    return ledger;
  }

  /** What a source item becomes. An index makes its id of the number, which is never reused. */
  JsonObject copyOf(StoredItem item) {
    JsonObject own = SystemProperties.strip(item.parse());
    return index == null
        ? own
        : index.project(own, new UUID(container.serial(), item.number()).toString());
  }

  ItemAddress addressOf(JsonObject copy) {
    return ItemAddress.of(keyOf(copy), copy.requiredString("id"));
  }

  private LogicalKey keyOf(JsonObject copy) {
    return container.key().locate(container.key().keyOf(copy));
  }

  /** Makes the destination hold this version of a source item, or throws the reason why not. */
  void place(StoredItem item) {
    JsonObject copy = copyOf(item);
    try {
      place(item, keyOf(copy), copy);
    } catch (RequestException refusal) {
      boolean unfit =
          refusal.failure() == Failure.BAD_REQUEST || refusal.failure() == Failure.TOO_LARGE;
      if (index == null || !unfit) {
        throw refusal;
      }
      // One item that no key can hold must not freeze the index for all the others.
      JsonObject nothing = JsonObject.builder().put("id", LEFT_OUT).build();
      place(item, keyOf(nothing), nothing);
    }
  }

  private void place(StoredItem item, LogicalKey key, JsonObject copy) {
    // A transaction has one logical partition, so a move takes two.
    while (!transact(key, transaction -> writeUnlessMoving(transaction, item, copy))) {
      remove(item.number());
    }
  }

  private boolean writeUnlessMoving(Transaction transaction, StoredItem item, JsonObject copy) {
    String id = copy.requiredString("id");
    ItemAddress address = ItemAddress.of(transaction.key(), id);
    Placement former = placement(transaction.draft(), item.number());
    if (former != null && !former.address().equals(address)) {
      return false;
    }
    if (former == null || !former.isOf(item)) {
      long version = id.equals(LEFT_OUT) ? 0 : write(transaction, copy, former).stamp().version();
      var placement = new Placement(item.stamp().version(), version, address);
      transaction.draft().put(ledger.key(item.number()), placement.encode());
      if (former == null) {
        count(transaction, id, 1);
      }
    }
    return true;
  }

  private StoredItem write(Transaction transaction, JsonObject copy, @Nullable Placement former) {
    StoredItem present = transaction.find(copy.requiredString("id")).orElse(null);
    if (present == null) {
      return transaction.create(copy).item();
    }
    // Two source items are never equal, so an equal one is from an earlier copy. An index is spared
    // changes to what it does not take, but a copy is not, since a write renews a time to live.
    if ((former == null || index != null) && isSame(present, copy)) {
      return present;
    }
    if (former == null) {
      throw Failure.CONFLICT.because("It already holds another item with that key and id.");
    }
    checkUntouched(present, former);
    return transaction.upsert(copy, null).item();
  }

  private static boolean isSame(StoredItem present, JsonObject copy) {
    return Arrays.equals(Json.toBytes(SystemProperties.strip(present.parse())), Json.toBytes(copy));
  }

  /** Takes a source item's copy away, if it has one. */
  void remove(long number) {
    Placement placement = placement(number);
    if (placement == null) {
      return;
    }
    String id = placement.address().id();
    transact(
        placement.address().key(),
        transaction -> {
          // Read again, so that this batch fails with any pending one that it rests on.
          if (placement.equals(placement(transaction.draft(), number))) {
            transaction.find(id).ifPresent(present -> delete(transaction, present, placement));
            transaction.draft().delete(ledger.key(number));
            count(transaction, id, -1);
          }
          return true;
        });
  }

  private void delete(Transaction transaction, StoredItem present, Placement placement) {
    checkUntouched(present, placement);
    transaction.delete(placement.address().id(), null);
  }

  private void checkUntouched(StoredItem present, Placement placement) {
    if (present.stamp().version() != placement.version()) {
      throw new JobFault(
          "The item %s was changed both in the source and in %s. Delete it from %s to take the"
              + " source's change, and resume the job.",
          Pass.describe(placement.address()), container, container);
    }
  }

  @Nullable Placement placement(long number) {
    return placement(engine.committer().draft(), number);
  }

  private @Nullable Placement placement(Draft draft, long number) {
    byte[] value = draft.get(ledger.key(number));
    return value == null ? null : Placement.decode(value);
  }

  private void count(Transaction transaction, String id, int items) {
    Tally tally = Tally.decode(transaction.draft().get(ledger.tallyKey()));
    Tally next =
        id.equals(LEFT_OUT)
            ? tally.plusLeftOut(items)
            : tally.plusCopied(items, transaction.key().value(), this::isLacking);
    transaction.draft().put(ledger.tallyKey(), next.encode());
  }

  /** An index that lists its properties writes a missing one as null. */
  private boolean isLacking(JsonValue level) {
    return !level.isDefined()
        || (level == JsonNull.NULL && index != null && !index.columns().isEmpty());
  }

  /** Queues a transaction, and gives its answer or throws its failure before the sync. */
  private boolean transact(LogicalKey key, Predicate<Transaction> body) {
    var step = new Step(body);
    pace.whenAdmitted(
        () -> unsynced.add(engine.writer().transactHere(container, key, meter, step)));
    if (step.failure != null) {
      throw step.failure;
    }
    return step.answer;
  }

  private final class Step implements Function<Transaction, Boolean> {
    private final Predicate<Transaction> body;
    private boolean answer;
    private @Nullable RuntimeException failure;

    Step(Predicate<Transaction> body) {
      this.body = body;
    }

    @Override
    public Boolean apply(Transaction transaction) {
      transaction.maintainIndex();
      try {
        container.ownership().fenceAsLeader(transaction.draft());
        answer = body.test(transaction);
      } catch (RuntimeException e) {
        transaction.rollBack();
        failure = e;
      }
      return answer;
    }
  }

  /** Waits until every queued write is durable. */
  void settle() {
    CompletableFuture<?>[] all = unsynced.toArray(CompletableFuture<?>[]::new);
    unsynced.clear();
    CompletableFuture.allOf(all).join();
  }

  @Override
  public String toString() {
    return container.toString();
  }
}
