package io.orrery.ignite.store;

import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Store;
import io.orrery.store.StoreConflict;
import io.orrery.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.ignite.client.BasicAuthenticator;
import org.apache.ignite.client.IgniteClient;
import org.apache.ignite.lang.IgniteException;
import org.apache.ignite.tx.Transaction;
import org.apache.ignite.tx.TransactionOptions;
import org.jspecify.annotations.Nullable;

/** The store on an Ignite cluster. Several servers, and several threads of each, may write. */
final class IgniteStore implements Store {
  /** A server that is paused in a transaction holds its locks, and so its leases, this long. */
  private static final long TRANSACTION_MILLIS = 4_000;

  private static final long MILLIS_PER_CHANGE = 2;
  private static final long OPERATION_MILLIS = 10_000;
  private static final long HEARTBEAT_MILLIS = 1_000;
  private static final Duration RETRY_FOR = Duration.ofSeconds(20);
  private static final int SPAN_ROWS = 500;

  /** The client warns of each attempt to reach a node. Held, so that the level stays set. */
  private static final Logger CLIENT_LOG = Logger.getLogger("org.apache.ignite");

  private final IgniteClient client;
  private final Rows rows;

  IgniteStore(List<String> addresses) {
    CLIENT_LOG.setLevel(Level.OFF);
    IgniteClient.Builder builder =
        IgniteClient.builder()
            .addresses(addresses.toArray(String[]::new))
            .operationTimeout(OPERATION_MILLIS)
            .heartbeatInterval(HEARTBEAT_MILLIS)
            .backgroundReconnectInterval(HEARTBEAT_MILLIS);
    String user = System.getenv("ORRERY_IGNITE_USER");
    if (user != null) {
      String password = System.getenv("ORRERY_IGNITE_PASSWORD");
      builder.authenticator(BasicAuthenticator.builder().username(user).password(password).build());
    }
    try {
      client = builder.build();
    } catch (IgniteException e) {
      throw new StoreException("Cannot reach Ignite at " + String.join(",", addresses), e);
    }
    try {
      rows = retrying(() -> new Rows(client));
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return retrying(() -> rows.get(null, key));
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    IgniteSnapshot own = snapshot();
    return new PagedCursor(own, from, to, own::close);
  }

  @Override
  public IgniteSnapshot snapshot() {
    return retrying(() -> new IgniteSnapshot(rows, client.transactions()));
  }

  @Override
  public void write(Batch batch) {
    List<Rows.Row> puts = new ArrayList<>();
    List<byte[]> deletes = new ArrayList<>();
    for (Batch.Change change : batch.changes()) {
      byte[] value = change.value();
      if (value == null) {
        deletes.add(change.key());
      } else {
        puts.add(new Rows.Row(change.key(), value));
      }
    }
    commit(
        batch.changes().size(),
        transaction -> {
          batch.checkExpectations(key -> rows.get(transaction, key));
          rows.put(transaction, puts);
          rows.delete(transaction, deletes);
        });
    batch.deletedSpans().forEach(this::deleteSpan);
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
          commit(keys.size(), transaction -> rows.delete(transaction, keys));
          keys.clear();
        }
      }
    }
  }

  /** What fails before the commit can be done again. A commit that fails may yet take effect. */
  private void commit(int changes, Consumer<Transaction> work) {
    var options =
        new TransactionOptions().timeoutMillis(TRANSACTION_MILLIS + MILLIS_PER_CHANGE * changes);
    Transaction ready = retrying(() -> prepare(options, work));
    try {
      ready.commit();
    } catch (RuntimeException e) {
      throw new StoreException("Cannot tell whether Ignite stored the write", e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // One that cannot be ended times out by itself.
  private Transaction prepare(TransactionOptions options, Consumer<Transaction> work) {
    Transaction transaction = client.transactions().begin(options);
    try {
      work.accept(transaction);
      return transaction;
    } catch (RuntimeException e) {
      transaction.rollbackAsync();
      throw e;
    }
  }

  /** Rides out a clash of locks, and the election that follows the loss of an Ignite node. */
  private static <T extends @Nullable Object> T retrying(Supplier<T> attempt) {
    long deadline = System.nanoTime() + RETRY_FOR.toNanos();
    for (int waitMillis = 2; ; waitMillis = Math.min(2 * waitMillis, 250)) {
      try {
        return attempt.get();
      } catch (StoreConflict outcome) {
        throw outcome;
      } catch (RuntimeException e) {
        if (System.nanoTime() - deadline > 0) {
          throw new StoreException("Cannot reach the store in Ignite", e);
        }
        LockSupport.parkNanos(
            Duration.ofMillis(ThreadLocalRandom.current().nextInt(1, waitMillis)).toNanos());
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
    client.close();
  }
}
