/**
 * Owns durability: an ordered, atomic key-value store, the group commit in front of it, and the
 * data directory. It knows nothing of what the bytes mean.
 *
 * <p>May import {@code model} and RocksDB. No RocksDB type leaves this package. Everything here is
 * safe for concurrent use, except a {@link io.orrery.store.Cursor}, a {@link io.orrery.store.Batch}
 * and a {@link io.orrery.store.Draft}, which belong to one thread at a time.
 */
package io.orrery.store;
