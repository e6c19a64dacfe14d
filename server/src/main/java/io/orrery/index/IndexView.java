package io.orrery.index;

import io.orrery.model.search.SearchFields;
import io.orrery.model.search.TextField;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.sql.analysis.ScoreSort;
import io.orrery.sql.analysis.TextSort;
import io.orrery.sql.analysis.VectorSort;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The index at one moment. Its methods throw {@link UncheckedIOException} if it is damaged. */
public final class IndexView implements AutoCloseable {
  /** What {@link #documentOf} gives for an item that the view lacks. */
  public static final int NO_DOCUMENT = -1;

  private final DirectoryReader reader;
  private final SearchFields search;
  private final List<Segment> segments;

  IndexView(DirectoryReader reader, SearchFields search) {
    this.search = search;
    this.reader = reader;
    this.segments = reader.leaves().stream().map(Segment::new).toList();
  }

  /** Keeps the view open until one more {@link #close}, unless it has closed already. */
  public boolean tryRetain() {
    return reader.tryIncRef();
  }

  /** Whether {@link #find} gives exactly the items that match, and not more. */
  public boolean answers(ItemFilter filter) {
    return FilterMatcher.answers(filter, search);
  }

  IntSummaryStatistics segmentSizes() {
    return segments.stream().mapToInt(Segment::size).summaryStatistics();
  }

  public boolean hasWordsOf(TextField text) {
    return search.texts().contains(text);
  }

  /** Whether {@link Hits#byScore} can give this order. */
  public boolean scores(ScoreSort sort) {
    return sort instanceof VectorSort vectors
        ? search.vectors().contains(vectors.embedding())
        : hasWordsOf(((TextSort) sort).field());
  }

  /**
   * At least the items that match a filter.
   *
   * @param places where to look; null for everywhere
   */
  public Hits find(ItemFilter filter, @Nullable List<PlaceSpan> places) {
    return Uncheck.get(
        () -> {
          var matcher = new FilterMatcher(filter, places, search);
          List<SegmentHits> found = new ArrayList<>();
          for (Segment segment : segments) {
            FixedBitSet documents = segment.liveDocuments();
            if (matcher.narrow(segment, documents)) {
              found.add(new SegmentHits(segment, documents));
            }
          }
          return new Hits(found);
        });
  }

  /** The view's own name for an item, by which {@link Hits#remove} takes it out. */
  public int documentOf(long creationNumber) {
    BytesRef term = new TermBytes().creationNumber(creationNumber).get();
    return Uncheck.get(
        () -> {
          for (Segment segment : segments) {
            int document = segment.liveDocumentWith(term);
            if (document != NO_DOCUMENT) {
              return segment.base() + document;
            }
          }
          return NO_DOCUMENT;
        });
  }

  @Override
  public void close() {
    Uncheck.run(reader::decRef);
  }
}
