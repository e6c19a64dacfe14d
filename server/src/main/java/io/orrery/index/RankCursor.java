package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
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

  /** The documents that are left of those cut to one term, in their true order. */
  private final Deque<Integer> cutAlike = new ArrayDeque<>();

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
      if (TermBytes.isCut(from)) {
        // Any of the strings that share its term may come after it.
        document = start;
      }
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
    while (cutAlike.isEmpty() && rank >= 0 && rank < size) {
      if (ranksOfHits != null && !ranksOfHits.get(rank)) {
        rank = step > 0 ? ranksOfHits.nextSetBit(rank) : ranksOfHits.prevSetBit(rank);
        continue;
      }
      int document = column.documentAt(rank);
      if (column.isCut(rank)) {
        Uncheck.run(this::sortCutAlike);
        continue;
      }
      rank += step;
      if (hits.documents().get(document)) {
        return Uncheck.get(() -> hitAt(document));
      }
    }
    return cutAlike.isEmpty() ? null : Uncheck.get(() -> hitAt(cutAlike.remove()));
  }

  private void sortCutAlike() throws IOException {
    NavigableMap<Hit, Integer> sorted = new TreeMap<>(order.comparator());
    for (int first = rank; column.isCutAlike(rank, first); rank += step) {
      int document = column.documentAt(rank);
      if (hits.documents().get(document)) {
        sorted.put(hitAt(document), document);
      }
    }
    JsonValue from = order.fromValue();
    if (from != null) {
      sorted.headMap(new Hit(order.fromNumber(), new byte[0], from)).clear();
    }
    cutAlike.addAll(sorted.values());
  }

  private Hit hitAt(int document) throws IOException {
    byte[] locator = Segment.locatorOf(document, hits.segment().locators());
    JsonValue outline = column.outline(document);
    JsonValue value = outline instanceof JsonString ? order.stringAt().apply(locator) : outline;
    return new Hit(hits.segment().numberOf(document), locator, value);
  }
}
