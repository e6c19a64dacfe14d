package io.orrery.engine.query;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.PartitionAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.indexing.Locator;
import io.orrery.engine.indexing.TailItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.index.Hit;
import io.orrery.index.HitCursor;
import io.orrery.index.HitOrder;
import io.orrery.index.Hits;
import io.orrery.index.IndexView;
import io.orrery.index.PlaceSpan;
import io.orrery.index.ScoreOrder;
import io.orrery.model.IndexingPolicy.SortPath;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.partition.HashInterval;
import io.orrery.partition.LogicalKey;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.AggregateColumn;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.analysis.ScoreSort;
import io.orrery.sql.analysis.TextCount;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.eval.Group;
import io.orrery.sql.function.Accumulator;
import io.orrery.sql.function.Aggregate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds candidates in the index, and among the items that have changed since it. */
final class IndexedSource implements ItemSource {
  private static final Comparator<Hit> BY_CREATION = Comparator.comparingLong(Hit::number);

  private final IndexView index;
  private final ContainerView view;
  private final BoundQuery query;
  private final ItemFilter filter;
  private final @Nullable SortedRange sortedRange;
  private final Hits hits;
  private final List<Scan.Loaded> changed = new ArrayList<>();

  IndexedSource(
      IndexView index,
      List<TailItem> tail,
      ContainerView view,
      Reach reach,
      BoundQuery query,
      ItemFilter filter) {
    this.index = index;
    this.view = view;
    this.query = query;
    this.filter = filter;
    this.sortedRange = index.answers(filter) ? SortedRange.of(query, filter).orElse(null) : null;
    this.hits =
        index.find(
            sortedRange == null ? filter : sortedRange.rest(),
            reach.isEverything() ? null : placesOf(reach));
    for (TailItem item : tail) {
      hits.remove(item.document());
      StoredItem stored = item.stored();
      if (stored != null) {
        JsonValue value = item.parsed() != null ? item.parsed() : read(stored);
        if (filter.matches(value) && reach.contains(item.address()) && !view.hasExpired(stored)) {
          changed.add(new Scan.Loaded(item.address(), stored, value));
        }
      }
    }
  }

  private static List<PlaceSpan> placesOf(Reach reach) {
    LogicalKey key = reach.scope().key() == null ? null : reach.key();
    if (key != null && key.value().equals(reach.scope().key()) && !reach.intervals().isEmpty()) {
      // Other keys can have the same hash, and an aggregate does not load items to tell them apart.
      byte[] place = PartitionAddress.encode(key);
      return List.of(new PlaceSpan(place, ItemAddress.afterAll(place), true));
    }
    return reach.intervals().stream()
        .map(
            interval ->
                new PlaceSpan(
                    PartitionAddress.bound(interval.min()),
                    PartitionAddress.bound(interval.max()),
                    interval.equals(HashInterval.point(interval.min()))))
        .toList();
  }

  private JsonValue read(StoredItem stored) {
    return query.reader().read(stored.bytes(), StoredItem.JSON_OFFSET, stored.size());
  }

  @Override
  public Candidates inCreationOrder(long firstNumber) {
    var first = new Hit(firstNumber, new byte[0], JsonUndefined.UNDEFINED);
    HitCursor merged =
        withChanged(
            hits.inCreationOrder(firstNumber), BY_CREATION, first, item -> JsonUndefined.UNDEFINED);
    return () -> {
      Hit hit = merged.next();
      return hit == null ? null : candidateOf(hit);
    };
  }

  @Override
  public Optional<Candidates> inOrderOf(SortPath path, @Nullable Position from) {
    Hit first = hitAt(sortedRange == null ? from : sortedRange.start(from));
    var order =
        new HitOrder(
            path,
            first == null ? null : first.value(),
            first == null ? 0 : first.number(),
            locator -> valueAt(path.path(), Locator.address(locator)));
    return hits.inOrder(order)
        .map(cursors -> withChanged(cursors, order.comparator(), first, path.path()::valueIn))
        .map(IndexedSource::sorted)
        .map(sorted -> sortedRange == null ? sorted : sortedRange.upToEnd(sorted));
  }

  @Override
  public Optional<Candidates> inOrderOf(ScoreSort sort, @Nullable Position from) {
    if (!index.scores(sort)) {
      return Optional.empty();
    }
    long wanted = Math.min(query.limit(), Integer.MAX_VALUE) + query.offset();
    var order = new ScoreOrder(sort, query.sortDirections().get(0), hitAt(from), wanted);
    return Optional.of(
        sorted(withChanged(hits.byScore(order), order.comparator(), order.from(), sort::keyOf)));
  }

  private static @Nullable Hit hitAt(@Nullable Position position) {
    return position == null ? null : position.asHit();
  }

  private static Candidates sorted(HitCursor hits) {
    return () -> {
      Hit hit = hits.next();
      return hit == null ? null : candidateOf(hit).sortedBy(hit.value());
    };
  }

  private JsonValue valueAt(PropertyPath path, ItemAddress address) {
    return path.valueIn(read(view.stored(address).orElseThrow()));
  }

  private HitCursor withChanged(
      List<HitCursor> cursors,
      Comparator<Hit> order,
      @Nullable Hit first,
      UnaryOperator<JsonValue> key) {
    var waiting = new PriorityQueue<Hit>(order);
    for (Scan.Loaded item : changed) {
      byte[] locator = Locator.of(item.address(), item.stored());
      var hit = new Hit(item.stored().number(), locator, key.apply(item.value()));
      if (first == null || order.compare(hit, first) >= 0) {
        waiting.add(hit);
      }
    }
    List<HitCursor> all = new ArrayList<>(cursors);
    if (!waiting.isEmpty()) {
      all.add(waiting::poll);
    }
    return HitCursor.merge(all, order);
  }

  private static Candidate candidateOf(Hit hit) {
    return Candidate.of(hit.number(), Locator.address(hit.locator()), null);
  }

  @Override
  public boolean aggregate(List<AggregateColumn> columns, Group group) {
    if (!index.answers(filter) || !columns.stream().allMatch(this::hasColumn)) {
      return false;
    }
    if (view.layout().state().definition().itemsCanExpire()) {
      hits.removeIf(locator -> Locator.hasExpired(locator, view));
    }
    for (int i = 0; i < columns.size(); i++) {
      feed(columns.get(i), group.accumulator(i));
    }
    return true;
  }

  private boolean hasColumn(AggregateColumn column) {
    if (column.path().isEmpty()) {
      return column.text().map(text -> index.hasWordsOf(text.field())).orElse(true);
    }
    PropertyPath path = column.path().get();
    return isExtreme(column)
        ? inOrderOf(new SortPath(path, false), null).isPresent()
        : index.answers(new ItemFilter.Defined(ItemPath.of(path)));
  }

  private static boolean isExtreme(AggregateColumn column) {
    return column.aggregate() == Aggregate.MIN || column.aggregate() == Aggregate.MAX;
  }

  private void feed(AggregateColumn column, Accumulator accumulator) {
    if (column.text().isPresent()) {
      TextCount text = column.text().get();
      text.addTo(
          accumulator,
          hits.count(text) + changed.stream().mapToLong(item -> text.countIn(item.value())).sum());
      return;
    }
    if (column.path().isEmpty()) {
      accumulator.add(column.constant().orElseThrow(), hits.count() + changed.size());
      return;
    }
    PropertyPath path = column.path().get();
    if (isExtreme(column)) {
      // The two ends decide a minimum or a maximum, even where an array or an object spoils it.
      Position firstDefined = Position.beside(List.of(JsonNull.NULL), false, false);
      feedFirst(new SortPath(path, false), firstDefined, accumulator);
      feedFirst(new SortPath(path, true), null, accumulator);
    } else {
      hits.feed(path, accumulator);
      changed.forEach(item -> accumulator.add(path.valueIn(item.value())));
    }
  }

  private void feedFirst(SortPath order, @Nullable Position from, Accumulator accumulator) {
    Candidate first = inOrderOf(order, from).orElseThrow().next();
    if (first != null) {
      accumulator.add(valueAt(order.path(), first.address()));
    }
  }
}
