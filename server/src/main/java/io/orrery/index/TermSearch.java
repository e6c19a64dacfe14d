package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import java.util.function.IntConsumer;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Finds which of some candidates have one of several terms, working from the smaller side. */
final class TermSearch {
  /** Skipping to a posting costs about as much as reading this many. */
  private static final int SKIP_COST = 16;

  private final Segment segment;
  private final TermsEnum terms;
  private final FixedBitSet candidates;
  private final int candidateCount;
  private @Nullable FixedBitSet found;
  private @Nullable PostingsEnum postings;

  TermSearch(Segment segment, FixedBitSet candidates) throws IOException {
    this.segment = segment;
    this.terms = segment.terms();
    this.candidates = candidates;
    this.candidateCount = candidates.approximateCardinality();
  }

  void addTerm(BytesRef term) throws IOException {
    if (terms.seekExact(term)) {
      addPostings();
    }
  }

  /** Adds the terms from one, included, up to another, reading each of them. */
  void addTerms(BytesRef from, BytesRef to) throws IOException {
    BytesRef term = terms.seekCeil(from) == TermsEnum.SeekStatus.END ? null : terms.term();
    for (; term != null && term.compareTo(to) < 0; term = terms.next()) {
      addPostings();
    }
  }

  /** As {@link #addTerms}, for a path with one value in each item: its column has them in a row. */
  void addRanks(BytesRef prefix, BytesRef from, BytesRef to) throws IOException {
    Column column = Column.of(segment, prefix);
    int low = column.rankOf(from, terms);
    int high = column.rankOf(to, terms);
    int size = segment.size();
    if (high - low > size / 2 && size - (high - low) < candidateCount) {
      FixedBitSet inside = candidates.clone();
      forRanks(column, 0, low, inside::clear);
      forRanks(column, high, size, inside::clear);
      found().or(inside);
    } else if (high - low <= candidateCount) {
      forRanks(column, low, high, found()::set);
    } else {
      for (int next = nextCandidate(0); next != NO_MORE_DOCS; next = nextCandidate(next + 1)) {
        int rank = column.rankOf(next);
        if (rank >= low && rank < high) {
          found().set(next);
        }
      }
    }
  }

  private static void forRanks(Column column, int low, int high, IntConsumer action) {
    for (int rank = low; rank < high; rank++) {
      action.accept(column.documentAt(rank));
    }
  }

  private void addPostings() throws IOException {
    PostingsEnum documents = terms.postings(postings, PostingsEnum.NONE);
    postings = documents;
    FixedBitSet result = found();
    if (terms.docFreq() / SKIP_COST <= candidateCount) {
      result.or(documents);
      return;
    }
    int posting = -1;
    for (int next = nextCandidate(0); next != NO_MORE_DOCS; next = nextCandidate(next + 1)) {
      posting = posting < next ? documents.advance(next) : posting;
      if (posting == next) {
        result.set(next);
      }
    }
  }

  private int nextCandidate(int from) {
    return SegmentHits.nextSetBit(candidates, from);
  }

  private FixedBitSet found() {
    if (found == null) {
      found = new FixedBitSet(segment.size());
    }
    return found;
  }

  /** Leaves only the candidates that were found, and says whether there are any. */
  boolean keepFound() {
    if (found == null) {
      candidates.clear();
      return false;
    }
    candidates.and(found);
    return !candidates.scanIsEmpty();
  }
}
