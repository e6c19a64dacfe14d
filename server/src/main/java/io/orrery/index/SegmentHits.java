package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import org.apache.lucene.util.FixedBitSet;

/** The hits in one segment. */
record SegmentHits(Segment segment, FixedBitSet documents) {
  /** The first hit from a document on. */
  int next(int from) {
    return nextSetBit(documents, from);
  }

  static int nextSetBit(FixedBitSet bits, int from) {
    return from < bits.length() ? bits.nextSetBit(from) : NO_MORE_DOCS;
  }
}
