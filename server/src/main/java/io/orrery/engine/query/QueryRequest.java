package io.orrery.engine.query;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.items.Scope;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.function.QueryContext;
import org.jspecify.annotations.Nullable;

/**
 * What to run, and which page of it.
 *
 * @param resumeFrom where a client that merges sorted ranges wants this one to start
 * @param isFeed whether it is priced as a read feed
 */
public record QueryRequest(
    Container container,
    BoundQuery query,
    Scope scope,
    QueryContext context,
    int pageSize,
    @Nullable String continuation,
    @Nullable Position resumeFrom,
    boolean isFeed) {
  private static final int DEFAULT_PAGE_SIZE = 100;

  public static QueryRequest of(
      Container container, BoundQuery query, Scope scope, QueryContext context) {
    return new QueryRequest(container, query, scope, context, DEFAULT_PAGE_SIZE, null, null, false);
  }

  public QueryRequest withPageSize(int size) {
    return new QueryRequest(
        container, query, scope, context, size, continuation, resumeFrom, isFeed);
  }

  public QueryRequest resuming(@Nullable String token) {
    return new QueryRequest(container, query, scope, context, pageSize, token, resumeFrom, isFeed);
  }

  public QueryRequest startingAt(@Nullable Position position) {
    return new QueryRequest(
        container, query, scope, context, pageSize, continuation, position, isFeed);
  }

  public QueryRequest asFeed() {
    return new QueryRequest(
        container, query, scope, context, pageSize, continuation, resumeFrom, true);
  }
}
