package io.orrery.store;

import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;

/** A bounded RocksDB iterator, with the native objects that must outlive it. */
final class RocksCursor implements Cursor {
  private final Slice upperBound;
  private final ReadOptions options;
  private final RocksIterator iterator;
  private boolean onEntry;

  RocksCursor(RocksDB db, ReadOptions base, byte[] from, byte[] to) {
    upperBound = new Slice(to);
    options = new ReadOptions(base).setIterateUpperBound(upperBound);
    iterator = db.newIterator(options);
    iterator.seek(from);
  }

  @Override
  public boolean next() {
    if (onEntry) {
      iterator.next();
    }
    onEntry = iterator.isValid();
    if (!onEntry) {
      checkEndIsReal();
    }
    return onEntry;
  }

  /** A damaged file also ends an iterator, and must not pass for the end of the data. */
  private void checkEndIsReal() {
    try {
      iterator.status();
    } catch (RocksDBException e) {
      throw new StoreException("Cannot read the store", e);
    }
  }

  @Override
  public byte[] key() {
    return iterator.key();
  }

  @Override
  public byte[] value() {
    return iterator.value();
  }

  @Override
  public void close() {
    iterator.close();
    options.close();
    upperBound.close();
  }
}
