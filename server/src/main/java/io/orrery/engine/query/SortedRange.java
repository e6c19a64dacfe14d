package io.orrery.engine.query;

import io.orrery.index.Hit;
import io.orrery.model.IndexingPolicy.SortPath;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonType;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.binding.ItemPath;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A filter's range on the path that the query is sorted by. It tells where to start and stop in the
 * sorted hits, which is far cheaper than finding every item in it.
 *
 * @param rest the filter without the range
 */
record SortedRange(ItemFilter.Range range, boolean descending, ItemFilter rest) {
  static Optional<SortedRange> of(BoundQuery query, ItemFilter filter) {
    if (query.sortPaths().isEmpty()) {
      return Optional.empty();
    }
    SortPath sort = query.sortPaths().get(0);
    List<ItemFilter> terms = filter.conjuncts();
    for (ItemFilter term : terms) {
      if (term instanceof ItemFilter.Range range && range.path().equals(ItemPath.of(sort.path()))) {
        List<ItemFilter> others = terms.stream().filter(other -> !other.equals(range)).toList();
        return Optional.of(new SortedRange(range, sort.descending(), new ItemFilter.And(others)));
      }
    }
    return Optional.empty();
  }

  /** A position that is asked for, unless the range begins after it. */
  Position start(@Nullable Position from) {
    Position first = descending ? top() : bottom();
    return from != null && Hit.byValue(descending).compare(from.asHit(), first.asHit()) > 0
        ? from
        : first;
  }

  private Position bottom() {
    if (range.low().isDefined()) {
      return Position.beside(List.of(range.low()), false, !range.includesLow());
    }
    JsonValue least = isOfNumbers() ? JsonNumber.of(-Double.MAX_VALUE) : new JsonString("");
    return Position.beside(List.of(least), false, false);
  }

  private Position top() {
    if (range.high().isDefined()) {
      return Position.beside(List.of(range.high()), true, !range.includesHigh());
    }
    JsonValue nextType = isOfNumbers() ? new JsonString("") : JsonArray.EMPTY;
    return Position.beside(List.of(nextType), true, true);
  }

  private boolean isOfNumbers() {
    return range.type() == JsonType.NUMBER;
  }

  /** Ends candidates that began at {@link #start} where they leave the range. */
  Candidates upToEnd(Candidates sorted) {
    return () -> {
      Candidate next = sorted.next();
      return next != null && range.accepts(next.position().keys().get(0)) ? next : null;
    };
  }
}
