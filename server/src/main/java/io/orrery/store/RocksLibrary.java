package io.orrery.store;

import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/** RocksDB's native code. */
public final class RocksLibrary {
  private RocksLibrary() {}

  public static void load() {
    RocksDB.loadLibrary();
  }

  /** The class path resource that holds this platform's library. */
  public static String resource() {
    return Environment.getJniLibraryFileName("rocksdb");
  }
}
