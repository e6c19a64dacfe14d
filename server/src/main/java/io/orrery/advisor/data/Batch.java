package io.orrery.advisor.data;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.workload.traffic.Keying;
import java.util.BitSet;
import java.util.List;

/**
 * Some items, reduced to what keys are counted by. Each candidate takes a whole batch in turn,
 * which keeps its sketch in the processor's cache.
 */
final class Batch {
  /** The id is the first of the paths. */
  static final int ID = 0;

  private final List<PropertyPath> paths;
  private final long[][] fingerprints;
  private final long[] idChecksums;
  private final int[] bytes;
  private final BitSet repeatedIds = new BitSet();
  private int size;

  /** Gives the fingerprint of a value at the path with this position. */
  interface Fingerprinter {
    long of(int path, JsonValue value);
  }

  Batch(List<PropertyPath> paths, int capacity) {
    this.paths = paths;
    this.fingerprints = new long[paths.size()][capacity];
    this.idChecksums = new long[capacity];
    this.bytes = new int[capacity];
  }

  /** Returns the item's row. */
  int add(JsonObject item, int itemBytes, Fingerprinter fingerprinter) {
    for (int path = 0; path < paths.size(); path++) {
      fingerprints[path][size] = fingerprinter.of(path, paths.get(path).valueIn(item));
    }
    idChecksums[size] = Keying.checksum(item.get("id"));
    bytes[size] = itemBytes;
    return size++;
  }

  void markRepeatedId(int row) {
    repeatedIds.set(row);
  }

  void clear() {
    size = 0;
    repeatedIds.clear();
  }

  int size() {
    return size;
  }

  long fingerprint(int path, int row) {
    return fingerprints[path][row];
  }

  long idChecksum(int row) {
    return idChecksums[row];
  }

  int bytes(int row) {
    return bytes[row];
  }

  boolean hasRepeatedId(int row) {
    return repeatedIds.get(row);
  }
}
