package io.orrery.store;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.Env;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.LoggerFactory;

/** The store on one RocksDB instance, on disk or in memory. */
public final class RocksStore implements Store {
  /** Native objects, closed newest first. */
  private final Deque<AbstractNativeReference> resources = new ArrayDeque<>();

  private final RocksDB db;
  private final WriteOptions writeOptions;
  private final ReadOptions latest;
  private boolean flushOnClose;

  public static RocksStore open(Path directory) {
    return new RocksStore(directory.toString(), true);
  }

  public static RocksStore inMemory() {
    return new RocksStore("/orrery", false);
  }

  private RocksStore(String path, boolean durable) {
    RocksDB.loadLibrary();
    Env env = durable ? Env.getDefault() : own(new RocksMemEnv(Env.getDefault()));
    Options options = RocksTuning.options(durable, resources::push).setEnv(env);
    writeOptions = own(new WriteOptions()).setSync(durable).setDisableWAL(!durable);
    latest = own(new ReadOptions());
    try {
      db = own(RocksDB.open(options, path));
    } catch (RocksDBException e) {
      close();
      throw new StoreException("Cannot open the store in " + path, e);
    }
    flushOnClose = durable;
  }

  private <T extends AbstractNativeReference> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return read(latest, key);
  }

  private byte @Nullable [] read(ReadOptions options, byte[] key) {
    try {
      return db.get(options, key);
    } catch (RocksDBException e) {
      throw new StoreException("Cannot read the store", e);
    }
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    return new RocksCursor(db, latest, from, to);
  }

  @Override
  public Snapshot snapshot() {
    return new RocksSnapshot();
  }

  @Override
  public void write(Batch batch) {
    try (var changes = new WriteBatch()) {
      for (Batch.Change change : batch.changes()) {
        byte[] value = change.value();
        if (value == null) {
          changes.delete(change.key());
        } else {
          changes.put(change.key(), value);
        }
      }
      for (Batch.KeySpan span : batch.deletedSpans()) {
        changes.deleteRange(span.from(), span.to());
      }
      db.write(writeOptions, changes);
    } catch (RocksDBException e) {
      throw new StoreException("Cannot write to the store", e);
    }
  }

  @Override
  public void close() {
    if (flushOnClose) {
      flushOnClose = false;
      flush();
    }
    while (!resources.isEmpty()) {
      resources.pop().close();
    }
  }

  /** Spares the next start from replaying the log. */
  private void flush() {
    try (var waiting = new FlushOptions().setAllowWriteStall(true)) {
      db.flush(waiting);
    } catch (RocksDBException e) {
      LoggerFactory.getLogger(RocksStore.class)
          .warn("The next start will replay the store's log: {}", e.toString());
    }
  }

  private final class RocksSnapshot implements Snapshot {
    private final org.rocksdb.Snapshot moment = db.getSnapshot();
    private final ReadOptions options = new ReadOptions().setSnapshot(moment);

    @Override
    public byte @Nullable [] get(byte[] key) {
      return read(options, key);
    }

    @Override
    public Cursor scan(byte[] from, byte[] to) {
      return new RocksCursor(db, options, from, to);
    }

    @Override
    public void close() {
      if (options.isOwningHandle()) {
        options.close();
        db.releaseSnapshot(moment);
      }
    }
  }
}
