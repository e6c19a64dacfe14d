package io.orrery.engine.catalog;

import static io.orrery.engine.format.StoreKeys.AccountTable.CONTAINERS;
import static io.orrery.engine.format.StoreKeys.AccountTable.DATABASES;

import io.orrery.engine.format.StoreKeys;
import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The catalog as the store has it at one moment, by serial and still encoded. */
record StoredCatalog(Map<Integer, byte[]> databases, Map<Integer, byte[]> containers) {
  static StoredCatalog read(Store store) {
    try (Snapshot snapshot = store.snapshot()) {
      return new StoredCatalog(rows(snapshot, DATABASES), rows(snapshot, CONTAINERS));
    }
  }

  private static Map<Integer, byte[]> rows(Snapshot snapshot, StoreKeys.AccountTable table) {
    Map<Integer, byte[]> rows = new LinkedHashMap<>();
    try (Cursor cursor = snapshot.scan(table.start(), table.end())) {
      while (cursor.next()) {
        rows.put(ByteBuffer.wrap(cursor.key()).getInt(table.start().length), cursor.value());
      }
    }
    return rows;
  }
}
