package io.orrery.ignite.store;

import io.orrery.store.Backoff;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Store;
import io.orrery.store.StoreConflict;
import io.orrery.store.StoreException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.ignite.tx.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * The store on an Ignite cluster. Several servers, and several threads of each, may write.
 *
 * <p>Ignite's {@code commit} also returns normally for a transaction that has timed out and stored
 * nothing. So each one writes a receipt, and only reading that back shows that it took effect.
 *
 * <p>The receipt comes first. A transaction that has only read when it times out is forgotten, not
 * aborted: its later writes are taken, and nothing ever frees their locks.
 */
final class IgniteStore implements Store {
  /** A server that is paused in a transaction holds its locks, and so its leases, this long. */
  private static final long TRANSACTION_MILLIS = 4_000;

  private static final long MILLIS_PER_CHANGE = 2;
  private static final Duration RETRY_FOR = Duration.ofSeconds(20);
  private static final int SPAN_ROWS = 500;

  private final Gateway gateway;

  /**
   * The keys of this server's receipts that no transaction is using. One whose transaction failed
   * is not used again, since Ignite may have left it locked.
   */
  private final Queue<UUID> idleReceipts = new ConcurrentLinkedQueue<>();

  private record Receipt(UUID key, long number) {}

  private record Prepared(Rows rows, Transaction transaction, Receipt receipt) {}

  IgniteStore(List<String> addresses) {
    gateway = new Gateway(addresses);
    try {
      gateway.rows();
    } catch (StoreException unreachable) {
      throw unreachable;
    } catch (RuntimeException stillStarting) {
      retrying(rows -> rows);
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return retrying(rows -> rows.get(null, key));
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    IgniteSnapshot own = snapshot();
    return new PagedCursor(own, from, to, own::close);
  }

  @Override
  public IgniteSnapshot snapshot() {
    return retrying(IgniteSnapshot::new);
  }

  @Override
  public void write(Batch batch) {
    Map<ByteBuffer, Rows.Row> puts = new HashMap<>();
    List<byte[]> deletes = new ArrayList<>();
    for (Batch.Change change : batch.changes()) {
      byte[] value = change.value();
      if (value == null) {
        deletes.add(change.key());
      } else {
        puts.put(ByteBuffer.wrap(change.key()), new Rows.Row(change.key(), value));
      }
    }
    commit(
        batch.keys(),
        (rows, transaction) -> {
          batch.checkExpectations(lockingReader(rows, transaction, puts));
          rows.put(transaction, List.copyOf(puts.values()));
          rows.delete(transaction, deletes);
        });
    batch.deletedSpans().forEach(this::deleteSpan);
  }

  /**
   * A key that is to be written is read by writing it: racers that each read first would starve.
   */
  private static Function<byte[], byte @Nullable []> lockingReader(
      Rows rows, Transaction transaction, Map<ByteBuffer, Rows.Row> puts) {
    Map<ByteBuffer, Optional<byte[]>> before = new HashMap<>();
    return key ->
        before
            .computeIfAbsent(
                ByteBuffer.wrap(key),
                wrapped -> {
                  Rows.Row put = puts.get(wrapped);
                  return Optional.ofNullable(
                      put == null ? rows.get(transaction, key) : rows.swap(transaction, put));
                })
            .orElse(null);
  }

  /** A span can be a whole container, which no one transaction could hold. */
  private void deleteSpan(Batch.KeySpan span) {
    List<byte[]> keys = new ArrayList<>();
    try (Cursor doomed = scan(span.from(), span.to())) {
      boolean hasMore = doomed.next();
      while (hasMore) {
        keys.add(doomed.key());
        hasMore = doomed.next();
        if (keys.size() == SPAN_ROWS || !hasMore) {
          commit(keys, (rows, transaction) -> rows.delete(transaction, keys));
          keys.clear();
        }
      }
    }
  }

  void commit(List<byte[]> keys, BiConsumer<Rows, Transaction> work) {
    var backoff = new Backoff(RETRY_FOR);
    while (!tryToCommit(retrying(rows -> prepare(rows, keys, work)))) {
      if (!backoff.awaitRetry()) {
        throw new StoreException("Ignite is too slow: it gave up on the write.");
      }
    }
  }

  private Prepared prepare(Rows rows, List<byte[]> keys, BiConsumer<Rows, Transaction> work) {
    rows.settle(keys);
    var receipt =
        new Receipt(
            Optional.ofNullable(idleReceipts.poll()).orElseGet(UUID::randomUUID),
            ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
    Transaction transaction =
        rows.beginWriting(TRANSACTION_MILLIS + MILLIS_PER_CHANGE * keys.size());
    try {
      rows.putReceipt(transaction, receipt.key(), receipt.number());
      work.accept(rows, transaction);
      return new Prepared(rows, transaction, receipt);
    } catch (RuntimeException e) {
      Rows.abandon(transaction);
      throw e;
    }
  }

  private boolean tryToCommit(Prepared prepared) {
    Receipt receipt = prepared.receipt();
    try {
      prepared.transaction().commit();
      if (prepared.rows().receipt(receipt.key()) == receipt.number()) {
        idleReceipts.add(receipt.key());
        return true;
      }
    } catch (RuntimeException inDoubt) {
      gateway.noteFailure(prepared.rows(), inDoubt);
    }
    // A locking read waits until the transaction has ended one way or the other.
    return retrying(rows -> rows.settledReceipt(receipt.key(), TRANSACTION_MILLIS))
        == receipt.number();
  }

  /** Rides out a clash of locks, and the election that follows the loss of an Ignite node. */
  private <T extends @Nullable Object> T retrying(Function<Rows, T> attempt) {
    var backoff = new Backoff(RETRY_FOR);
    while (true) {
      Rows rows = null;
      try {
        rows = gateway.rows();
        return attempt.apply(rows);
      } catch (StoreConflict outcome) {
        throw outcome;
      } catch (RuntimeException e) {
        if (rows != null) {
          gateway.noteFailure(rows, e);
        }
        if (!backoff.awaitRetry()) {
          throw new StoreException("Cannot use the store in Ignite", e);
        }
      }
    }
  }

  static <T extends @Nullable Object> T reading(Supplier<T> read) {
    try {
      return read.get();
    } catch (RuntimeException e) {
      throw new StoreException("Cannot read the store in Ignite", e);
    }
  }

  @Override
  public void close() {
    try (gateway) {
      gateway.rows().deleteReceipts(List.copyOf(idleReceipts));
    }
  }
}
