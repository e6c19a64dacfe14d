package io.orrery.engine.query;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Results that took a pass over all the items, in their fixed order.
 *
 * @param nextKey where another pass must go on; null if these reach the end
 */
record Results(NavigableMap<byte[], byte[]> byKey, byte @Nullable [] nextKey) {
  private static final int ENTRY_BYTES = 80;

  static NavigableMap<byte[], byte[]> newMap() {
    return new TreeMap<>(Arrays::compareUnsigned);
  }

  int bytes() {
    int total = ENTRY_BYTES;
    for (Map.Entry<byte[], byte[]> entry : byKey.entrySet()) {
      total += ENTRY_BYTES + entry.getKey().length + entry.getValue().length;
    }
    return total;
  }
}
