package io.orrery.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.Env;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.Status;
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
  private final Reclaimer reclaimer;
  private final RecentValues recent = new RecentValues();
  private @Nullable SequenceMark mark;
  private boolean flushOnClose;

  private enum Mode {
    DURABLE,
    IN_MEMORY,
    READ_ONLY
  }

  /** Opens or creates a store, and refuses one that has lost acknowledged writes. */
  public static RocksStore open(Path directory) {
    if (markOf(directory).isPresent()) {
      // Opening to write deletes the files that it did not use, so damage must be found before.
      openReadOnly(directory).close();
    }
    var store = new RocksStore(directory, Mode.DURABLE);
    try {
      store.mark = new SequenceMark(directory);
      store.updateMark();
      return store;
    } catch (IOException e) {
      store.close();
      throw new StoreException("Cannot open the store in " + directory, e);
    }
  }

  /** Opens a store without changing its files, and refuses one that has lost writes. */
  public static RocksStore openReadOnly(Path directory) {
    long written = markOf(directory).orElse(0);
    var store = new RocksStore(directory, Mode.READ_ONLY);
    long found = store.db.getLatestSequenceNumber();
    if (found < written) {
      store.close();
      throw new StoreException(
          ("The store in %s is damaged: only %d of its %d changes can be read. Restore a backup, or"
                  + " copy the data directory and run 'orrery verify --salvage' on the copy.")
              .formatted(directory, found, written));
    }
    return store;
  }

  /** Accepts the loss of the writes that follow damage, so that the store opens again. */
  public static void salvage(Path directory) throws IOException {
    new RocksStore(directory, Mode.READ_ONLY).close();
    SequenceMark.forget(directory);
    open(directory).close();
  }

  public static RocksStore inMemory() {
    return new RocksStore(Path.of("orrery"), Mode.IN_MEMORY);
  }

  private static OptionalLong markOf(Path directory) {
    try {
      return SequenceMark.read(directory);
    } catch (IOException e) {
      throw new StoreException("Cannot open the store in " + directory, e);
    }
  }

  private RocksStore(Path directory, Mode mode) {
    RocksLibrary.load();
    boolean durable = mode != Mode.IN_MEMORY;
    String path = durable ? directory.toString() : "/" + directory;
    Env env = durable ? Env.getDefault() : own(new RocksMemEnv(Env.getDefault()));
    Options options = RocksTuning.options(durable, resources::push).setEnv(env);
    writeOptions = own(new WriteOptions()).setSync(durable).setDisableWAL(!durable);
    latest = own(new ReadOptions());
    try {
      db =
          own(
              mode == Mode.READ_ONLY
                  ? RocksDB.openReadOnly(options, path)
                  : RocksDB.open(options, path));
    } catch (RocksDBException e) {
      release();
      throw new StoreException("Cannot open the store in " + path, e);
    }
    reclaimer = new Reclaimer(db);
    flushOnClose = mode == Mode.DURABLE;
  }

  private <T extends AbstractNativeReference> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    byte[] known = recent.find(key);
    return known != null ? known : read(latest, key);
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
  public synchronized void write(Batch batch) {
    batch.checkExpectations(this::get);
    recent.forget(batch);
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
      throw cannotWrite(e);
    }
    recent.remember(batch);
    updateMark();
    batch.deletedSpans().forEach(span -> reclaim(span.from(), span.to()));
  }

  private void updateMark() {
    if (mark != null) {
      mark.write(db.getLatestSequenceNumber());
    }
  }

  /**
   * RocksDB recovers from a full disk by itself. After any other failure it takes no more writes,
   * and rightly: a failed sync can drop pages, so that only reopening shows what is on the disk.
   */
  private static StoreException cannotWrite(RocksDBException e) {
    Status status = e.getStatus();
    if (status != null && status.getSubCode() == Status.SubCode.NoSpace) {
      return new StoreException(
          "The server's disk is full, so writes are refused. Reads go on, and writes resume by"
              + " themselves once 128 MB are free.");
    }
    return new StoreException(
        "The store has failed, so writes are refused until the server is restarted", e);
  }

  @Override
  public void reclaim(byte[] from, byte[] to) {
    reclaimer.reclaim(from, to);
  }

  @Override
  public void close() {
    reclaimer.close();
    if (flushOnClose) {
      flushOnClose = false;
      flush();
    }
    if (mark != null) {
      mark.close();
    }
    release();
  }

  private void release() {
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
