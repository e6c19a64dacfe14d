package io.orrery.engine.query;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.Scope;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.AggregateColumn;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.function.Aggregate;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One page's access to the items that its query loads. */
final class Scan {
  private final QueryRequest request;
  private final ContainerView view;
  private final Reach reach;
  private final ItemFilter filter;
  private final Sources sources;
  private final Clock clock;
  private final Bill bill;
  private final Deadline deadline;
  private final boolean needsWholeItem;
  private @Nullable ItemSource source;

  /** An item that the query loads, with the parts of it that the query looks at. */
  record Loaded(ItemAddress address, StoredItem stored, JsonValue value) {}

  /** Chooses between the index and the store. */
  interface Sources {
    ItemSource open(Reach reach, BoundQuery query, ItemFilter filter);
  }

  Scan(QueryRequest request, Scope scope, ContainerView view, Sources sources, Clock clock) {
    BoundQuery query = request.query();
    IndexingPolicy policy = view.layout().state().definition().indexing();
    query.checkOrderBy(policy);
    this.request = request;
    this.view = view;
    this.reach = Reach.of(view.layout(), query, scope);
    this.filter = query.loads(policy).filter();
    this.sources = sources;
    this.clock = clock;
    this.bill = new Bill(request, view.layout(), reach);
    this.deadline = new Deadline(clock);
    this.needsWholeItem = query.returnsItem() && (query.isDistinct() || !query.isStreamable());
  }

  /** Another query's access to the same items. */
  Scan of(BoundQuery other) {
    return new Scan(
        QueryRequest.of(request.container(), other, request.scope(), request.context()),
        reach.scope(),
        view,
        sources,
        clock);
  }

  int probes() {
    return filter.probes();
  }

  QueryRequest request() {
    return request;
  }

  BoundQuery query() {
    return request.query();
  }

  ContainerView view() {
    return view;
  }

  /** Made on first use: a page that is throttled, or was gathered already, searches nothing. */
  ItemSource source() {
    if (source == null) {
      source = sources.open(reach, query(), filter);
    }
    return source;
  }

  Bill bill() {
    return bill;
  }

  Deadline deadline() {
    return deadline;
  }

  /** The item, unless it is out of reach, has expired or fails the indexed terms of the filter. */
  @Nullable Loaded load(Candidate candidate) {
    ItemAddress address = candidate.address();
    if (!reach.contains(address)) {
      return null;
    }
    StoredItem stored =
        candidate.stored() != null ? candidate.stored() : view.stored(address).orElseThrow();
    if (view.hasExpired(stored)) {
      return null;
    }
    JsonValue value = valueOf(stored);
    return filter.matches(value) ? new Loaded(address, stored, value) : null;
  }

  JsonValue valueOf(StoredItem stored) {
    return needsWholeItem
        ? stored.parse()
        : query().reader().read(stored.bytes(), StoredItem.JSON_OFFSET, stored.size());
  }

  void chargeFor(Loaded item) {
    bill.at(item.address()).loaded(item.stored());
  }

  /**
   * Whether a pass over every item may go in the store's own order: the index has nothing to
   * narrow, and no result shows the order.
   */
  boolean prefersAddressOrder() {
    return filter instanceof ItemFilter.Everything && query().isStreamable() && !gathersValues();
  }

  /** Whether an aggregate keeps the values that it is given. */
  boolean gathersValues() {
    return query().isGrouped()
        && query().aggregates().stream()
            .map(AggregateColumn::aggregate)
            .anyMatch(kind -> kind == Aggregate.MAKELIST || kind == Aggregate.MAKESET);
  }

  Candidates inAddressOrder(byte[] firstAddress) {
    return new StoreSource(view, reach).inAddressOrder(firstAddress);
  }

  Candidates all() {
    return prefersAddressOrder() ? inAddressOrder(new byte[0]) : source().inCreationOrder(0);
  }

  /** Passes on every loaded item, in one go. */
  void forEach(Consumer<Loaded> action) {
    try (Candidates candidates = all()) {
      for (Candidate next = candidates.next(); next != null; next = candidates.next()) {
        deadline.step();
        Loaded item = load(next);
        if (item != null) {
          action.accept(item);
        }
      }
    }
  }
}
