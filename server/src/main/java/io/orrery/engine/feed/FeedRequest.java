package io.orrery.engine.feed;

import io.orrery.engine.items.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What a reader wants of the next page of a change feed.
 *
 * @param after where the reader has got to; null to start from now
 * @param sinceSeconds changes made before this second are left out
 */
public record FeedRequest(
    Mode mode, Scope scope, @Nullable FeedPosition after, long sinceSeconds, int pageSize) {

  public enum Mode {
    /** Each live item once, as its newest change left it. */
    LATEST_VERSION,
    ALL_VERSIONS_AND_DELETES
  }
}
