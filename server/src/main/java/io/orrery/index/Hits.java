package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.orrery.model.PropertyPath;
import io.orrery.sql.analysis.TextCount;
import io.orrery.sql.analysis.TextSort;
import io.orrery.sql.analysis.VectorSort;
import io.orrery.sql.binding.ItemPath;
import io.orrery.sql.function.Accumulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOFunction;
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
    return cursors(hits -> new CreationCursor(hits, firstNumber));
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
      if (!column.canOrder()) {
        return Optional.empty();
      }
      cursors.add(Uncheck.get(() -> new RankCursor(hits, column, order)));
    }
    return Optional.of(cursors);
  }

  /** A cursor for each segment, to be merged. The view must be one that scores this way. */
  public List<HitCursor> byScore(ScoreOrder order) {
    if (order.sort() instanceof TextSort text) {
      var field = new WordsField(text.field());
      return cursors(
          hits -> new ScoreCursor(hits, field.scorer(hits.segment(), text), order, null));
    }
    var sort = (VectorSort) order.sort();
    var field = new VectorField(sort.embedding());
    var graphs = new GraphSearch(field, sort, order.wanted(), count());
    return cursors(
        hits ->
            new ScoreCursor(
                hits, field.scorer(hits.segment(), sort), order, graphs.nominate(hits)));
  }

  private List<HitCursor> cursors(IOFunction<SegmentHits, HitCursor> open) {
    return segments.stream().map(open.asFunction()).toList();
  }

  /** A statistic of the hits, from a view that has the words of its path. */
  public long count(TextCount statistic) {
    var field = new WordsField(statistic.field());
    return segments.stream()
        .mapToLong(hits -> Uncheck.get(() -> field.count(hits, statistic)))
        .sum();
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
