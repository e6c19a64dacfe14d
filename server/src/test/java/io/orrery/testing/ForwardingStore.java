package io.orrery.testing;

import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;

/** A store that passes everything on to another. Tests override the call that should misbehave. */
public abstract class ForwardingStore implements Store {
  private final Store real;

  protected ForwardingStore(Store real) {
    this.real = real;
  }

  @Override
  public void write(Batch batch) {
    real.write(batch);
  }

  @Override
  public byte[] get(byte[] key) {
    return real.get(key);
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    return real.scan(from, to);
  }

  @Override
  public Snapshot snapshot() {
    return real.snapshot();
  }

  @Override
  public void close() {
    real.close();
  }
}
