package io.orrery.engine.query;

import com.github.benmanes.caffeine.cache.Cache;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.indexing.Indexes;
import io.orrery.engine.indexing.PinnedIndex;
import io.orrery.engine.indexing.TailItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemReader;
import io.orrery.engine.items.Scope;
import io.orrery.engine.items.Uncommitted;
import io.orrery.engine.metering.Meter;
import io.orrery.model.Failure;
import io.orrery.model.JsonValue;
import io.orrery.partition.HashInterval;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.ItemFilter;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one page of a query: as written for a final answer, or as an SDK rewrote it for a range. */
public final class QueryRunner {
  private final ItemReader reader;
  private final Indexes indexes;
  private final Clock clock;

  /** Made on first use, to keep its library out of the server's start. */
  private @Nullable Cache<GatheredPager.Run, Results> gathered;

  public QueryRunner(ItemReader reader, Indexes indexes, Clock clock) {
    this.indexes = indexes;
    this.reader = reader;
    this.clock = clock;
  }

  /** Admits the page on each partition that it visits, runs it and charges it. It may block. */
  public Page run(QueryRequest request, Meter meter) {
    return run(request, meter, Uncommitted.NONE);
  }

  /** Runs a page for a transaction, which sees its own writes. */
  public Page run(QueryRequest request, Meter meter, Uncommitted own) {
    Container container = request.container();
    try (PinnedIndex index = indexes.pin(container).orElse(null);
        ContainerView view = reader.view(container)) {
      return run(request, meter, view, index, own);
    } catch (UncheckedIOException damage) {
      indexes.rebuild(container, damage);
      throw Failure.UNAVAILABLE.because(
          "The index is damaged, and is being rebuilt. Retry shortly.");
    }
  }

  private Page run(
      QueryRequest request,
      Meter meter,
      ContainerView view,
      @Nullable PinnedIndex index,
      Uncommitted own) {
    Continuation start =
        request.continuation() == null
            ? Continuation.START
            : Continuation.decode(request.continuation(), ownerOf(request));
    Scan.Sources sources =
        (reach, query, filter) ->
            UncommittedSource.of(sourceOf(index, view, reach, query, filter), own);
    var scan =
        new Scan(request, request.scope().within(start.bounds()), own.over(view), sources, clock);
    return page(scan, start, meter, scan.probes());
  }

  private static ItemSource sourceOf(
      @Nullable PinnedIndex index,
      ContainerView view,
      Reach reach,
      BoundQuery query,
      ItemFilter filter) {
    boolean hasUse =
        !reach.isEverything()
            || !(filter instanceof ItemFilter.Everything)
            || query.isOrdered()
            || query.isGrouped();
    List<TailItem> tail =
        index != null && hasUse ? index.tail(view, reach.partitions()).orElse(null) : null;
    return index == null || tail == null
        ? new StoreSource(view, reach)
        : new IndexedSource(index.index(), tail, view, reach, query, filter);
  }

  private Page page(Scan scan, Continuation start, Meter meter, int probes) {
    QueryRequest request = scan.request();
    BoundQuery query = request.query();
    scan.bill().admit(meter);

    PageBuilder page =
        Gatherer.runsInMemory(query)
            ? new PageBuilder(request.pageSize(), 0, Long.MAX_VALUE, start.passed())
            : new PageBuilder(request.pageSize(), query.offset(), query.limit(), start.passed());
    JsonValue rest = pagerOf(scan).fill(page, start.state());
    Scope scope = request.scope().within(start.bounds());
    HashInterval bounds = scope.key() == null ? scope.interval() : HashInterval.ALL;
    var next = new Continuation(page.passed(), rest, bounds);
    String token = rest.isDefined() ? next.encode(ownerOf(request)) : null;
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

  private static String ownerOf(QueryRequest request) {
    return request.container().rid() + shapeOf(request.query());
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
