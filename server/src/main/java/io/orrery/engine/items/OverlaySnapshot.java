package io.orrery.engine.items;

import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A snapshot with some keys changed. It does not own the snapshot beneath it. */
final class OverlaySnapshot implements Snapshot {
  private final Snapshot base;
  private final NavigableMap<byte[], Optional<byte[]>> changes =
      new TreeMap<>(Arrays::compareUnsigned);

  OverlaySnapshot(Snapshot base) {
    this.base = base;
  }

  /** Gives a key another value, or none. */
  void set(byte[] key, Optional<byte[]> value) {
    changes.put(key, value);
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    Optional<byte[]> changed = changes.get(key);
    return changed != null ? changed.orElse(null) : base.get(key);
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    return new Merged(base.scan(from, to), from, to);
  }

  @Override
  public void close() {}

  private final class Merged implements Cursor {
    private final Cursor stored;
    private final NavigableMap<byte[], byte[]> ahead = new TreeMap<>(Arrays::compareUnsigned);
    private Map.Entry<byte[], byte[]> current = Map.entry(new byte[0], new byte[0]);
    private byte @Nullable [] storedKey;

    Merged(Cursor stored, byte[] from, byte[] to) {
      this.stored = stored;
      changes
          .tailMap(from)
          .forEach(
              (key, value) ->
                  value
                      .filter(unused -> Arrays.compareUnsigned(key, to) < 0)
                      .ifPresent(bytes -> ahead.put(key, bytes)));
      readStored();
    }

    /** Keeps the next unchanged entry of the base among those ahead. */
    private void readStored() {
      while (stored.next()) {
        byte[] key = stored.key();
        if (!changes.containsKey(key)) {
          storedKey = key;
          ahead.put(key, stored.value());
          return;
        }
      }
    }

    @Override
    public boolean next() {
      if (ahead.isEmpty()) {
        return false;
      }
      current = ahead.pollFirstEntry();
      if (Arrays.equals(current.getKey(), storedKey)) {
        readStored();
      }
      return true;
    }

    @Override
    public byte[] key() {
      return current.getKey();
    }

    @Override
    public byte[] value() {
      return current.getValue();
    }

    @Override
    public void close() {
      stored.close();
    }
  }
}
