package io.orrery.store;

/** Entries in key order. It starts before the first. */
public interface Cursor extends AutoCloseable {

  /** Moves to the next entry, and says whether there is one. */
  boolean next();

  byte[] key();

  byte[] value();

  @Override
  void close();
}
