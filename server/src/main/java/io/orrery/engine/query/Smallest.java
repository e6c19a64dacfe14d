package io.orrery.engine.query;

import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The entries with the smallest keys that fit in a bound. All keys below its ceiling are there. */
final class Smallest<K, V> {
  private static final long MAX_BYTES = 16L << 20;
  private static final int ENTRY_BYTES = 160;

  private final Comparator<K> order;
  private final long maxCount;
  private final NavigableMap<K, Weighed<V>> entries;
  private @Nullable K ceiling;
  private long bytes;

  private static final class Weighed<V> {
    private final V value;
    private long bytes;

    Weighed(V value) {
      this.value = value;
    }
  }

  Smallest(Comparator<K> order, long maxCount) {
    this.order = order;
    this.maxCount = maxCount;
    this.entries = new TreeMap<>(order);
  }

  /** The smallest key that was turned away, if any was. */
  @Nullable K ceiling() {
    return ceiling;
  }

  boolean admits(K key) {
    return ceiling == null || order.compare(key, ceiling) < 0;
  }

  @Nullable V get(K key) {
    Weighed<V> entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /** Adds an admitted key, which may push out the largest, itself included. */
  void put(K key, V value, long valueBytes) {
    entries.put(key, new Weighed<>(value));
    grow(key, ENTRY_BYTES + valueBytes);
  }

  void grow(K key, long moreBytes) {
    Weighed<V> entry = entries.get(key);
    if (entry != null) {
      entry.bytes += moreBytes;
      bytes += moreBytes;
    }
    while (entries.size() > 1 && (entries.size() > maxCount || bytes > MAX_BYTES)) {
      Map.Entry<K, Weighed<V>> largest = entries.pollLastEntry();
      ceiling = largest.getKey();
      bytes -= largest.getValue().bytes;
    }
  }

  /** A view of the entries, in order. */
  NavigableMap<K, V> entries() {
    return Maps.transformValues(entries, entry -> entry.value);
  }
}
