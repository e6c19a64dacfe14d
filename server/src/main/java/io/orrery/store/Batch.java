package io.orrery.store;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes to apply together. Only the last change to a key is kept, so a counter that many writers
 * update is written once. Ranges are deleted after all other changes.
 */
public final class Batch {
  private final Map<Change, Change> changes = new LinkedHashMap<>();
  private final List<KeySpan> deletedSpans = new ArrayList<>();
  private final Set<Expectation> expectations = new HashSet<>();

  private record Expectation(ByteBuffer key, @Nullable ByteBuffer value) {}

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
      return other instanceof Change change
          && hash == change.hash
          && Arrays.equals(key, change.key);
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

  /** Makes the batch depend on a key's stored value, or with null on its absence. */
  public Batch expect(byte[] key, byte @Nullable [] value) {
    expectations.add(
        new Expectation(ByteBuffer.wrap(key), value == null ? null : ByteBuffer.wrap(value)));
    return this;
  }

  /**
   * For a store to call while it keeps other writers off the keys that it reads.
   *
   * @throws StoreConflict if the batch must not be applied
   */
  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
  public void checkExpectations(Function<byte[], byte @Nullable []> read) {
    for (Expectation expected : expectations) {
      byte[] found = read.apply(expected.key().array());
      if (!Objects.equals(expected.value(), found == null ? null : ByteBuffer.wrap(found))) {
        throw new StoreConflict();
      }
    }
  }

  private Batch add(Change change) {
    changes.put(change, change);
    return this;
  }

  void addAll(Batch later) {
    changes.putAll(later.changes);
    deletedSpans.addAll(later.deletedSpans);
    expectations.addAll(later.expectations);
  }

  /** This batch's change to the same key, if it has one. */
  @Nullable Change find(Change sameKey) {
    return changes.get(sameKey);
  }

  public Collection<Change> changes() {
    return changes.values();
  }

  /** The keys that it changes, and those that it depends on. */
  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
  public List<byte[]> keys() {
    return Stream.concat(
            changes().stream().map(Change::key),
            expectations.stream().map(expected -> expected.key().array()))
        .toList();
  }

  public List<KeySpan> deletedSpans() {
    return deletedSpans;
  }

  long valueBytes() {
    long bytes = 0;
    for (Change change : changes.values()) {
      bytes += change.value == null ? 0 : change.value.length;
    }
    return bytes;
  }

  public boolean isEmpty() {
    return changes.isEmpty() && deletedSpans.isEmpty() && expectations.isEmpty();
  }
}
