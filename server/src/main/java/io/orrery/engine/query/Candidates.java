package io.orrery.engine.query;

import org.jspecify.annotations.Nullable;

/** Candidates, one at a time. */
interface Candidates extends AutoCloseable {
  /** The next one, or null at the end. */
  @Nullable Candidate next();

  @Override
  default void close() {}
}
