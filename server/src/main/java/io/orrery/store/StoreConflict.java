package io.orrery.store;

/** A key did not have the value that a batch expected, so none of the batch was stored. */
public final class StoreConflict extends RuntimeException {
  StoreConflict() {
    super("Another writer got there first", null, false, false);
  }
}
