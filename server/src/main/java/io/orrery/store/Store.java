package io.orrery.store;

/** An ordered, atomic key-value store. Readers see a batch only once it is durable. */
public interface Store extends StoreReader, AutoCloseable {

  Snapshot snapshot();

  /**
   * Applies all of a batch or none of it, and returns once it would survive a loss of power.
   *
   * <p>A span is for keys that the rest of the batch puts out of use. A store may delete it later.
   *
   * @throws StoreConflict if an expected value is not there
   * @throws StoreException if it could not be made durable
   */
  void write(Batch batch);

  /**
   * Hints that a span was deleted by an earlier process, which may not have lived to free its
   * space.
   */
  default void reclaim(byte[] from, byte[] to) {}

  /** Closes the store. Every cursor and snapshot must be closed first. */
  @Override
  void close();
}
