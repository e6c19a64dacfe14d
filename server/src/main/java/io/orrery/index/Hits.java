package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.orrery.model.PropertyPath;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.function.Accumulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.util.BytesRef;

/** The items that one search found, for use by one thread. */
public final class Hits {
  private final List<SegmentHits> segments;

  Hits(List<SegmentHits> segments) {
    this.segments = segments;
  }

  /** Takes out an item, named as {@link IndexView#documentOf} names it. */
  public void remove(int document) {
    for (SegmentHits hits : segments) {
      int own = document - hits.segment().base();
      if (own >= 0 && own < hits.segment().size()) {
        hits.documents().clear(own);
        return;
      }
    }
  }

  public void removeIf(Predicate<byte[]> locatorTest) {
    for (SegmentHits hits : segments) {
      Uncheck.run(
          () -> {
            BinaryDocValues locators = hits.segment().locators();
            for (int next = hits.next(0); next != NO_MORE_DOCS; next = hits.next(next + 1)) {
              if (locatorTest.test(Segment.locatorOf(next, locators))) {
                hits.documents().clear(next);
              }
            }
          });
    }
  }

  public long count() {
    return segments.stream().mapToLong(hits -> hits.documents().cardinality()).sum();
  }

  /** A cursor for each segment, to be merged. */
  public List<HitCursor> inCreationOrder(long firstNumber) {
    List<HitCursor> cursors = new ArrayList<>();
    for (SegmentHits hits : segments) {
      cursors.add(Uncheck.get(() -> new CreationCursor(hits, firstNumber)));
    }
    return cursors;
  }

  /** A cursor for each segment, to be merged; empty if the index does not know the exact order. */
  public Optional<List<HitCursor>> inOrder(HitOrder order) {
    Optional<BytesRef> prefix = TermBytes.prefixOf(ItemPath.of(order.path().path()));
    if (prefix.isEmpty()) {
      return Optional.empty();
    }
    List<HitCursor> cursors = new ArrayList<>();
    for (SegmentHits hits : segments) {
      Column column = Column.of(hits.segment(), prefix.get());
      if (!column.isExact()) {
        return Optional.empty();
      }
      cursors.add(Uncheck.get(() -> new RankCursor(hits, column, order)));
    }
    return Optional.of(cursors);
  }

  /**
   * Gives an accumulator each hit's value at an indexed path. Strings, arrays and objects come
   * empty, which is enough to count and to sum.
   */
  public void feed(PropertyPath path, Accumulator accumulator) {
    BytesRef prefix = TermBytes.prefixOf(ItemPath.of(path)).orElseThrow();
    for (SegmentHits hits : segments) {
      Column column = Column.of(hits.segment(), prefix);
      for (int next = hits.next(0); next != NO_MORE_DOCS; next = hits.next(next + 1)) {
        if (column.isNumber(next)) {
          accumulator.addNumber(column.number(next));
        } else {
          accumulator.add(column.outline(next));
        }
      }
    }
  }
}
