package io.orrery.engine.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.orrery.engine.items.Scope;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.sql.SqlQuery;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Pages through results that take a pass over all the items. What a pass gathered is kept a while
 * for the later pages of the same run; a page that finds nothing kept makes the pass again. Only
 * the first page pays for the items, so the charge does not depend on which happens.
 */
final class GatheredPager implements Pager {
  private static final long KEPT_BYTES = 48L << 20;
  private static final Duration KEPT_FOR = Duration.ofMinutes(1);

  private final Scan scan;
  private final Cache<Run, Results> kept;

  /** One pass of one query. Its id is in the tokens, so a new query never meets old results. */
  record Run(long id, SqlQuery query, Scope scope) {}

  GatheredPager(Scan scan, Cache<Run, Results> kept) {
    this.scan = scan;
    this.kept = kept;
  }

  static Cache<Run, Results> newCache() {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .expireAfterAccess(KEPT_FOR)
        .maximumWeight(KEPT_BYTES)
        .weigher((Run run, Results results) -> results.bytes() + run.query().text().length())
        .build();
  }

  @Override
  public JsonValue fill(PageBuilder page, JsonValue state) {
    byte[] from = state.isDefined() ? Continuation.bytes(state.get(0)) : new byte[0];
    Run run = run(state.isDefined() ? Continuation.count(state.get(1)) : newId());
    Results results = state.isDefined() ? kept.getIfPresent(run) : null;
    boolean isNew = results == null;
    if (results == null) {
      results = new Gatherer(scan, from, !state.isDefined()).gather();
      run = run(newId());
    }
    for (Map.Entry<byte[], byte[]> result : results.byKey().tailMap(from).entrySet()) {
      if (page.isComplete()) {
        break;
      }
      if (!page.offer(result.getValue(), scan.bill().anywhere())) {
        if (isNew) {
          kept.put(run, results);
        }
        return state(result.getKey(), run.id());
      }
    }
    kept.invalidate(run);
    byte[] nextKey = results.nextKey();
    return nextKey == null || page.isComplete() ? JsonUndefined.UNDEFINED : state(nextKey, newId());
  }

  private Run run(long id) {
    return new Run(id, scan.query().source(), scan.request().scope());
  }

  private static long newId() {
    return ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
  }

  private static JsonValue state(byte[] key, long runId) {
    return JsonArray.of(Continuation.field(key), JsonNumber.of(runId));
  }
}
