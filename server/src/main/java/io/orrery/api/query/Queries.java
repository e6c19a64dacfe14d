package io.orrery.api.query;

import io.orrery.api.call.Call;
import io.orrery.api.call.FeedBody;
import io.orrery.api.call.Response;
import io.orrery.api.call.Scopes;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.items.Scope;
import io.orrery.engine.query.Page;
import io.orrery.engine.query.QueryRequest;
import io.orrery.engine.query.Reach;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;

/** Queries over items, their plans, and the read feed. */
public final class Queries {
  private static final SqlQuery EVERY_ITEM = SqlQuery.of("SELECT * FROM c");

  private Queries() {}

  public static boolean isQuery(Headers headers) {
    return headers.isTrue(Header.IS_QUERY)
        || headers.get(Header.CONTENT_TYPE).orElse("").startsWith("application/query+json");
  }

  public static Response plan(Call call) {
    String features = call.headers().get(Header.SUPPORTED_QUERY_FEATURES).orElse(null);
    BoundQuery query = bind(call, call.body());
    // Refused by each range instead, the Java SDK would show only "Multiple exceptions".
    query.checkOrderBy(call.container().definition().indexing());
    JsonObject plan = query.plan(call.container().key(), features);
    return Response.json(Response.OK, PrefixMark.addTo(plan, call, query));
  }

  public static Response run(Call call) {
    long startNanos = System.nanoTime();
    JsonObject body = call.body();
    BoundQuery query = bind(call, body);
    QueryRequest request =
        request(call, query)
            .startingAt(
                body.object("resumeFilter")
                    .map(each -> ResumeFilter.parse(each, query))
                    .orElse(null));
    checkSpread(call, request);
    Page page = call.engine().queries().run(request, call.meter());
    Response response = toResponse(call, page);
    if (call.headers().isTrue(Header.POPULATE_QUERY_METRICS)) {
      response.with(Header.QUERY_METRICS, QueryMetrics.of(page, System.nanoTime() - startNanos));
    }
    IndexMetrics.addIfAsked(call, query, response);
    if (call.headers().isTrue(Header.OPTIMISTIC_DIRECT_EXECUTION)) {
      // Any query's pages are final here, so the SDK never has to start again with a plan.
      response.with(Header.REQUIRES_DISTRIBUTION, "false");
    }
    return response;
  }

  public static Response readFeed(Call call) {
    QueryRequest request = request(call, BoundQuery.of(EVERY_ITEM)).asFeed();
    return toResponse(call, call.engine().queries().run(request, call.meter()));
  }

  /** The query in a request's body, on the request's container. */
  public static BoundQuery bind(Call call, JsonObject body) {
    return call.container().definition().bind(SqlQuery.fromJson(body));
  }

  /** The page that a request's headers ask for. */
  public static QueryRequest request(Call call, BoundQuery query) {
    Scope scope = PrefixMark.narrow(Scopes.ofQuery(call), call.container().key(), query);
    return QueryRequest.of(
            call.container(), query, scope, call.scripts().contextFor(call.container(), query))
        .withPageSize(call.pageSize())
        .resuming(call.headers().get(Header.CONTINUATION).orElse(null));
  }

  /** Refuses a query over several partitions that the client forbids, or would merge wrongly. */
  private static void checkSpread(Call call, QueryRequest request) {
    Headers headers = call.headers();
    boolean clientMerges = headers.has(Header.RANGE_ID) || headers.has(Header.START_HASH);
    boolean forbidden =
        headers.get(Header.ENABLE_CROSS_PARTITION).orElse("").equalsIgnoreCase("false");
    if (clientMerges ? request.query().isStreamable() : !forbidden) {
      return;
    }
    Container container = request.container();
    Scope whole = call.keyHeader().map(key -> Scope.of(container.key(), key)).orElse(Scope.ALL);
    if (Reach.of(container.layout(), request.query(), whole).partitions().size() == 1) {
      return;
    }
    if (clientMerges) {
      request.query().requireMergeable();
    } else if (whole.key() == null) {
      throw Failure.BAD_REQUEST.because(
          "Cross partition query is required but disabled. Set %s to true, give a partition key,"
              + " or filter on the key.",
          Header.ENABLE_CROSS_PARTITION.wireName());
    }
  }

  private static Response toResponse(Call call, Page page) {
    var body = new FeedBody(call.container().rid(), "Documents");
    page.rows().forEach(body::add);
    Response response = body.toResponse();
    response.headers().set(Header.CONTINUATION, page.continuation());
    return response;
  }
}
