package io.orrery.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Changes to apply together. Only the last change to a key is kept, so a counter that many writers
 * update is written once. Ranges are deleted after all other changes.
 */
public final class Batch {
  private final Map<Change, Change> changes = new LinkedHashMap<>();
  private final List<KeySpan> deletedSpans = new ArrayList<>();

  /** The keys from {@code from}, included, up to {@code to}, excluded. */
  public record KeySpan(byte[] from, byte[] to) {}

  /** A new value for a key, or its deletion. Two changes are equal if their keys are. */
  public static final class Change {
    private final byte[] key;
    private final byte @Nullable [] value;
    private final int hash;

    Change(byte[] key, byte @Nullable [] value) {
      this.key = key;
      this.value = value;
      this.hash = Arrays.hashCode(key);
    }

    public byte[] key() {
      return key;
    }

    /** Null for a deletion. */
    public byte @Nullable [] value() {
      return value;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Change change && Arrays.equals(key, change.key);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  public Batch put(byte[] key, byte[] value) {
    return add(new Change(key, value));
  }

  public Batch delete(byte[] key) {
    return add(new Change(key, null));
  }

  public Batch deleteSpan(byte[] from, byte[] to) {
    deletedSpans.add(new KeySpan(from, to));
    return this;
  }

  private Batch add(Change change) {
    changes.put(change, change);
    return this;
  }

  void addAll(Batch later) {
    changes.putAll(later.changes);
    deletedSpans.addAll(later.deletedSpans);
  }

  /** This batch's change to the same key, if it has one. */
  @Nullable Change find(Change sameKey) {
    return changes.get(sameKey);
  }

  public Collection<Change> changes() {
    return changes.values();
  }

  public List<KeySpan> deletedSpans() {
    return deletedSpans;
  }

  public boolean isEmpty() {
    return changes.isEmpty() && deletedSpans.isEmpty();
  }
}
