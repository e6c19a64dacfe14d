package io.orrery.store;

import org.rocksdb.util.Environment;

/** RocksDB's native code. */
public final class RocksLibrary {
  private RocksLibrary() {}

  /** The class path resource that holds this platform's library. */
  public static String resource() {
    return Environment.getJniLibraryFileName("rocksdb");
  }
}
