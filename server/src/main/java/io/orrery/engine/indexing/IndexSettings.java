package io.orrery.engine.indexing;

/**
 * When containers are indexed. No setting changes an answer or a charge.
 *
 * @param fromItems a container with fewer items is scanned, which is as quick
 * @param follows whether indexes keep up by themselves; if not, only {@link Indexes#catchUp} moves
 *     them
 */
public record IndexSettings(long fromItems, boolean follows) {
  public static final IndexSettings DEFAULT = new IndexSettings(1000, true);
}
