package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.orrery.model.JsonUndefined;
import java.io.IOException;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.BinaryDocValues;
import org.jspecify.annotations.Nullable;

/** One segment's hits in creation order. */
final class CreationCursor implements HitCursor {
  private final SegmentHits hits;
  private final BinaryDocValues locators;
  private int from;

  CreationCursor(SegmentHits hits, long firstNumber) throws IOException {
    this.hits = hits;
    this.locators = hits.segment().locators();
    this.from = hits.segment().countBefore(firstNumber, false);
  }

  @Override
  public @Nullable Hit next() {
    int document = hits.next(from);
    if (document == NO_MORE_DOCS) {
      return null;
    }
    from = document + 1;
    return Uncheck.get(
        () ->
            new Hit(
                hits.segment().numberOf(document),
                Segment.locatorOf(document, locators),
                JsonUndefined.UNDEFINED));
  }
}
