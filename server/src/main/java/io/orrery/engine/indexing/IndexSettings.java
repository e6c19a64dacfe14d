package io.orrery.engine.indexing;

import java.time.Duration;

/**
 * When containers are indexed. No setting changes an answer or a charge.
 *
 * @param fromItems a container with fewer items is scanned, which is as quick
 * @param follows whether indexes keep up by themselves; if not, only {@link Indexes#catchUp} moves
 *     them
 * @param saveEvery how much indexing a crash can undo
 */
public record IndexSettings(long fromItems, boolean follows, Duration saveEvery) {
  public static final IndexSettings DEFAULT = new IndexSettings(1000, true);

  public IndexSettings(long fromItems, boolean follows) {
    this(fromItems, follows, Duration.ofSeconds(20));
  }
}
