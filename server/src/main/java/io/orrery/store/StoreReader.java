package io.orrery.store;

import org.jspecify.annotations.Nullable;

/** Reads keys, which are ordered as unsigned bytes. */
public interface StoreReader {

  byte @Nullable [] get(byte[] key);

  /** The entries from {@code from}, included, up to {@code to}, excluded. */
  Cursor scan(byte[] from, byte[] to);
}
