package io.orrery.engine.query;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.AggregateColumn;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.function.Aggregate;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One page's access to the items that its query loads. */
final class Scan {
  private final QueryRequest request;
  private final ContainerView view;
  private final Reach reach;
  private final ItemFilter filter;
  private final Supplier<ItemSource> newSource;
  private final Bill bill;
  private final Deadline deadline;
  private final boolean needsWholeItem;
  private @Nullable ItemSource source;

  /** An item that the query loads, with the parts of it that the query looks at. */
  record Loaded(ItemAddress address, StoredItem stored, JsonValue value) {}

  Scan(
      QueryRequest request,
      ContainerView view,
      Reach reach,
      ItemFilter filter,
      Supplier<ItemSource> newSource,
      Clock clock) {
    this.request = request;
    this.view = view;
    this.reach = reach;
    this.filter = filter;
    this.newSource = newSource;
    this.bill = new Bill(request, view.layout(), reach);
    this.deadline = new Deadline(clock);
    BoundQuery query = request.query();
    this.needsWholeItem = query.returnsItem() && (query.isDistinct() || !query.isStreamable());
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
      source = newSource.get();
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
