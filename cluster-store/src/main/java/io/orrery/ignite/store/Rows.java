package io.orrery.ignite.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.ignite.client.IgniteClient;
import org.apache.ignite.sql.ResultSet;
import org.apache.ignite.sql.SqlRow;
import org.apache.ignite.table.KeyValueView;
import org.apache.ignite.table.RecordView;
import org.apache.ignite.table.Tuple;
import org.apache.ignite.tx.Transaction;
import org.apache.ignite.tx.TransactionOptions;
import org.jspecify.annotations.Nullable;

/** The tables as one connection sees them, and all that depends on their schema. */
final class Rows implements AutoCloseable {

  /**
   * One partition keeps all of a transaction's locks on one node. When its coordinator is lost,
   * Ignite 3.1 frees them only on the node that first meets one, and the others stay for good.
   */
  private static final String ZONE =
      "CREATE ZONE IF NOT EXISTS orrery (PARTITIONS 1, REPLICAS 3) STORAGE PROFILES ['default']";

  private static final String TABLE =
      "CREATE TABLE IF NOT EXISTS orrery_store (k VARBINARY(65535), v VARBINARY(16777216) NOT NULL,"
          + " PRIMARY KEY USING SORTED (k)) ZONE orrery";

  private static final String RECEIPTS =
      "CREATE TABLE IF NOT EXISTS orrery_receipts (k UUID PRIMARY KEY, n BIGINT NOT NULL) ZONE orrery";

  /** Without the hint, a plan made while the table was small would scan all of it. */
  private static final String SPAN =
      "SELECT /*+ FORCE_INDEX(orrery_store_pk) */ k, v FROM orrery_store"
          + " WHERE k >= ? AND k < ? ORDER BY k LIMIT ?";

  private final IgniteClient client;
  private final RecordView<Tuple> table;
  private final KeyValueView<UUID, Long> receipts;

  record Row(byte[] key, byte[] value) {}

  Rows(IgniteClient client) {
    this.client = client;
    if (client.tables().table("orrery_receipts") == null) {

      client.sql().executeScript(ZONE);
      client.sql().executeScript(TABLE);
      client.sql().executeScript(RECEIPTS);
    }
    this.table = client.tables().table("orrery_store").recordView();
    this.receipts = client.tables().table("orrery_receipts").keyValueView(UUID.class, Long.class);
  }

  Transaction beginWriting(long limitMillis) {
    return client.transactions().begin(new TransactionOptions().timeoutMillis(limitMillis));
  }

  Transaction beginReading() {
    return client.transactions().begin(new TransactionOptions().readOnly(true));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // One that cannot be ended times out by itself.
  static void abandon(Transaction transaction) {
    transaction.rollbackAsync();
  }

  byte @Nullable [] get(@Nullable Transaction transaction, byte[] key) {
    Tuple row = table.get(transaction, keyTuple(key));
    return row == null ? null : row.value("V");
  }

  /**
   * Reads keys that are about to be locked, which makes Ignite settle any write to them that a lost
   * node left half applied. In 3.1, writing straight over such a write can stop a replica for good.
   */
  void settle(List<byte[]> keys) {
    if (!keys.isEmpty()) {
      table.getAll(null, keys.stream().map(Rows::keyTuple).toList());
    }
  }

  /** Writes a row, and returns the value that it replaces. */
  byte @Nullable [] swap(Transaction transaction, Row row) {
    Tuple former = table.getAndUpsert(transaction, tupleOf(row));
    return former == null ? null : former.value("V");
  }

  /** The first rows from one key, included, up to another. */
  List<Row> span(Transaction transaction, byte[] from, byte[] to, int limit) {
    List<Row> rows = new ArrayList<>();
    try (ResultSet<SqlRow> found = client.sql().execute(transaction, SPAN, from, to, limit)) {
      found.forEachRemaining(row -> rows.add(new Row(row.value(0), row.value(1))));
    }
    return rows;
  }

  void put(Transaction transaction, List<Row> rows) {
    if (!rows.isEmpty()) {
      table.upsertAll(transaction, rows.stream().map(Rows::tupleOf).toList());
    }
  }

  void delete(Transaction transaction, List<byte[]> keys) {
    if (!keys.isEmpty()) {
      table.deleteAll(transaction, keys.stream().map(Rows::keyTuple).toList());
    }
  }

  void putReceipt(Transaction transaction, UUID key, long number) {
    receipts.put(transaction, key, number);
  }

  /** The number of the last transaction to commit this receipt, or 0. */
  long receipt(UUID key) {
    return requireNonNull(receipts.getOrDefault(null, key, 0L));
  }

  /** As {@link #receipt}, once no transaction has it locked. */
  long settledReceipt(UUID key, long limitMillis) {
    Transaction locking = beginWriting(limitMillis);
    try {
      return requireNonNull(receipts.getOrDefault(locking, key, 0L));
    } finally {
      abandon(locking);
    }
  }

  void deleteReceipts(List<UUID> keys) {
    receipts.removeAll(null, keys);
  }

  @Override
  public void close() {
    client.close();
  }

  private static Tuple tupleOf(Row row) {
    return keyTuple(row.key()).set("V", row.value());
  }

  private static Tuple keyTuple(byte[] key) {
    return Tuple.create().set("K", key);
  }
}
