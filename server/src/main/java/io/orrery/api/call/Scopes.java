package io.orrery.api.call;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.items.Scope;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.RangeMap;
import java.util.Optional;

/** Reads the headers that confine a request to part of a container. Every one present applies. */
public final class Scopes {
  private static final String JAVASCRIPT_SDK = "azure-cosmos-js";

  private Scopes() {}

  /** The scope of a change feed or a bulk request. A retired range id is a 410. */
  public static Scope of(Call call) {
    return scope(call, false);
  }

  /**
   * The scope of a query or read feed. The JavaScript SDK answers a 410 in a query by resending it
   * for ever, so for that SDK alone a retired range id still stands for its former bounds.
   */
  public static Scope ofQuery(Call call) {
    String agent = call.headers().get(Header.USER_AGENT).orElse("");
    return scope(call, agent.contains(JAVASCRIPT_SDK));
  }

  /** Refuses a point operation whose key lies outside the other scopes that it names. */
  static void checkReaches(Call call, LogicalKey key) {
    if (!bounds(call, false).contains(key.hash())) {
      throw Failure.BAD_REQUEST.because(
          "The partition key %s lies outside the range that the request names.", key.value());
    }
  }

  private static Scope scope(Call call, boolean serveRetired) {
    Container container = call.container();
    Scope keyed = call.keyHeader().map(key -> Scope.of(container.key(), key)).orElse(Scope.ALL);
    return keyed.within(bounds(call, serveRetired));
  }

  private static HashInterval bounds(Call call, boolean serveRetired) {
    Headers headers = call.headers();
    var hashes =
        new HashInterval(
            headers.get(Header.START_HASH).map(KeyHash::parse).orElse(KeyHash.MIN),
            headers.get(Header.END_HASH).map(KeyHash::parse).orElse(KeyHash.MAX));
    return headers
        .get(Header.RANGE_ID)
        .map(text -> rangeBounds(call.container(), text, serveRetired))
        .map(range -> range.intersection(hashes).orElse(HashInterval.NONE))
        .orElse(hashes);
  }

  /** The header is a range id, perhaps after the container's rid and a comma. */
  private static HashInterval rangeBounds(Container container, String text, boolean serveRetired) {
    int comma = text.indexOf(',');
    if (comma >= 0 && !text.substring(0, comma).equals(container.rid())) {
      throw Failure.NAME_CACHE_STALE.because(
          "The container '%s' was deleted and created again. Read it again and retry.",
          container.name());
    }
    int id = rangeId(text.substring(comma + 1));
    RangeMap ranges = container.layout().ranges();
    Optional<HashInterval> bounds =
        serveRetired ? ranges.boundsOf(id) : ranges.find(id).map(KeyRange::interval);
    return bounds.orElseThrow(() -> gone(id));
  }

  private static int rangeId(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw Failure.BAD_REQUEST.because("'%s' is not a partition key range id.", text);
    }
  }

  private static RequestException gone(int id) {
    return Failure.RANGE_GONE.because(
        "Partition key range %d is gone, after a split or a merge. Reload the ranges and retry.",
        id);
  }
}
