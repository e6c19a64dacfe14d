package io.orrery.engine.indexing;

import io.orrery.engine.feed.FeedPosition;
import io.orrery.index.IndexView;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/**
 * One view of a container's index, and how far into the log it goes.
 *
 * @param tails the newest that any query has read, by range id
 */
record Generation(
    IndexView index, FeedPosition position, AtomicReference<Map<Integer, Tail>> tails) {
  Generation(IndexView index, FeedPosition position) {
    this(index, position, new AtomicReference<>(Map.of()));
  }
}
