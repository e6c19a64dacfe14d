package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.io.IOException;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** One segment's hits in the order of a column. */
final class RankCursor implements HitCursor {
  /** With fewer hits than one in so many, marking their ranks beats walking past the misses. */
  private static final int SPARSE = 64;

  private final SegmentHits hits;
  private final Column column;
  private final HitOrder order;
  private final int size;
  private final int step;
  private final @Nullable FixedBitSet ranksOfHits;
  private int rank;

  RankCursor(SegmentHits hits, Column column, HitOrder order) throws IOException {
    this.hits = hits;
    this.column = column;
    this.order = order;
    this.size = hits.segment().size();
    boolean descending = order.path().descending();
    this.step = descending ? -1 : 1;
    this.ranksOfHits =
        hits.documents().approximateCardinality() < size / SPARSE ? markRanks() : null;
    JsonValue from = order.fromValue();
    int start = descending ? size : 0;
    if (from != null) {
      int document = hits.segment().countBefore(order.fromNumber(), descending);
      start = column.rankOf(from, document, hits.segment().terms());
    }
    this.rank = descending ? start - 1 : start;
  }

  private FixedBitSet markRanks() {
    var ranks = new FixedBitSet(size);
    for (int next = hits.next(0); next != NO_MORE_DOCS; next = hits.next(next + 1)) {
      ranks.set(column.rankOf(next));
    }
    return ranks;
  }

  @Override
  public @Nullable Hit next() {
    while (rank >= 0 && rank < size) {
      if (ranksOfHits != null && !ranksOfHits.get(rank)) {
        rank = step > 0 ? ranksOfHits.nextSetBit(rank) : ranksOfHits.prevSetBit(rank);
        continue;
      }
      int document = column.documentAt(rank);
      rank += step;
      if (hits.documents().get(document)) {
        return Uncheck.get(() -> hitAt(document));
      }
    }
    return null;
  }

  private Hit hitAt(int document) throws IOException {
    byte[] locator = Segment.locatorOf(document, hits.segment().locators());
    JsonValue outline = column.outline(document);
    JsonValue value = outline instanceof JsonString ? order.stringAt().apply(locator) : outline;
    return new Hit(hits.segment().numberOf(document), locator, value);
  }
}
