package io.orrery.ignite.store;

import java.util.ArrayList;
import java.util.List;
import org.apache.ignite.client.IgniteClient;
import org.apache.ignite.sql.ResultSet;
import org.apache.ignite.sql.SqlRow;
import org.apache.ignite.table.RecordView;
import org.apache.ignite.table.Tuple;
import org.apache.ignite.tx.Transaction;
import org.jspecify.annotations.Nullable;

/** The table, and all that depends on its schema. */
final class Rows {
  private static final int MAX_REPLICAS = 3;

  /** An operator who wants other numbers creates the zone first. */
  private static final String ZONE =
      "CREATE ZONE IF NOT EXISTS orrery (PARTITIONS %d, REPLICAS %d) STORAGE PROFILES ['default']";

  private static final String TABLE =
      "CREATE TABLE IF NOT EXISTS orrery_store (k VARBINARY(65535), v VARBINARY(16777216) NOT NULL,"
          + " PRIMARY KEY USING SORTED (k)) ZONE orrery";

  private static final String SPAN =
      "SELECT k, v FROM orrery_store WHERE k >= ? AND k < ? ORDER BY k LIMIT ?";

  private final IgniteClient client;
  private final RecordView<Tuple> table;

  record Row(byte[] key, byte[] value) {}

  Rows(IgniteClient client) {
    this.client = client;
    if (client.tables().table("orrery_store") == null) {
      int nodes = client.cluster().nodes().size();
      int partitions = Integer.getInteger("orrery.ignite.partitions", nodes);
      client.sql().executeScript(ZONE.formatted(partitions, Math.min(nodes, MAX_REPLICAS)));
      client.sql().executeScript(TABLE);
    }
    this.table = client.tables().table("orrery_store").recordView();
  }

  byte @Nullable [] get(@Nullable Transaction transaction, byte[] key) {
    Tuple row = table.get(transaction, keyTuple(key));
    return row == null ? null : row.value("V");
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
      table.upsertAll(
          transaction,
          rows.stream().map(row -> keyTuple(row.key()).set("V", row.value())).toList());
    }
  }

  void delete(Transaction transaction, List<byte[]> keys) {
    if (!keys.isEmpty()) {
      table.deleteAll(transaction, keys.stream().map(Rows::keyTuple).toList());
    }
  }

  private static Tuple keyTuple(byte[] key) {
    return Tuple.create().set("K", key);
  }
}
