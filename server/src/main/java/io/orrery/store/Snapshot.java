package io.orrery.store;

/** The store as it was at one moment. */
public interface Snapshot extends StoreReader, AutoCloseable {
  @Override
  void close();
}
