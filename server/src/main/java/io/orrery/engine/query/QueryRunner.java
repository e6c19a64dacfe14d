package io.orrery.engine.query;

import com.github.benmanes.caffeine.cache.Cache;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemReader;
import io.orrery.engine.metering.Meter;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.ItemFilter;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one page of a query: as written for a final answer, or as an SDK rewrote it for a range. */
public final class QueryRunner {
  private final ItemReader reader;
  private final Clock clock;

  /** Made on first use, to keep its library out of the server's start. */
  private @Nullable Cache<GatheredPager.Run, Results> gathered;

  public QueryRunner(ItemReader reader, Clock clock) {
    this.reader = reader;
    this.clock = clock;
  }

  /** Admits the page on each partition that it visits, runs it and charges it. It may block. */
  public Page run(QueryRequest request, Meter meter) {
    try (ContainerView view = reader.view(request.container())) {
      BoundQuery query = request.query();
      IndexingPolicy policy = view.layout().state().definition().indexing();
      query.checkOrderBy(policy);
      Reach reach = Reach.of(view.layout(), query, request.scope());
      ItemFilter filter = query.loads(policy).filter();
      var scan = new Scan(request, view, reach, filter, new StoreSource(view, reach), clock);
      return page(scan, meter, filter.probes());
    }
  }

  private Page page(Scan scan, Meter meter, int probes) {
    QueryRequest request = scan.request();
    BoundQuery query = request.query();
    String owner = request.container().rid() + shapeOf(query);
    Continuation start =
        request.continuation() == null
            ? Continuation.START
            : Continuation.decode(request.continuation(), owner);
    scan.bill().admit(meter);

    PageBuilder page =
        Gatherer.runsInMemory(query)
            ? new PageBuilder(request.pageSize(), 0, Long.MAX_VALUE, start.passed())
            : new PageBuilder(request.pageSize(), query.offset(), query.limit(), start.passed());
    JsonValue rest = pagerOf(scan).fill(page, start.state());
    String token = rest.isDefined() ? new Continuation(page.passed(), rest).encode(owner) : null;
    return new Page(page.rows(), token, scan.bill().charge(meter, probes));
  }

  private Pager pagerOf(Scan scan) {
    BoundQuery query = scan.query();
    if (query.isStreamable() && query.isGrouped() && !query.hasGroupBy()) {
      return new AggregatePager(scan);
    }
    if (query.isStreamable() && !query.isGrouped() && !query.isDistinct()) {
      return new RowPager(scan);
    }
    return new GatheredPager(scan, gathered());
  }

  /** What a query must share with another to make sense of its tokens. */
  private static String shapeOf(BoundQuery query) {
    return List.of(query.isStreamable(), query.isGrouped(), query.hasGroupBy(), query.isDistinct())
        + query.sortDirections().toString();
  }

  private synchronized Cache<GatheredPager.Run, Results> gathered() {
    if (gathered == null) {
      gathered = GatheredPager.newCache();
    }
    return gathered;
  }
}
