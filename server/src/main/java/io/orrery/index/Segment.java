package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** One of Lucene's segments. Its documents are numbered from 0, in creation order. */
final class Segment {
  private final LeafReader reader;
  private final int base;

  Segment(LeafReaderContext leaf) {
    this.reader = leaf.reader();
    this.base = leaf.docBase;
  }

  LeafReader reader() {
    return reader;
  }

  /** What the view adds to this segment's document numbers. */
  int base() {
    return base;
  }

  int size() {
    return reader.maxDoc();
  }

  TermsEnum terms() throws IOException {
    return reader.terms(ItemIndex.TERMS).iterator();
  }

  FixedBitSet liveDocuments() {
    Bits live = reader.getLiveDocs();
    if (live != null) {
      return FixedBitSet.copyOf(live);
    }
    var all = new FixedBitSet(size());
    all.set(0, size());
    return all;
  }

  int liveDocumentWith(BytesRef term) throws IOException {
    TermsEnum terms = terms();
    if (terms.seekExact(term)) {
      Bits live = reader.getLiveDocs();
      PostingsEnum documents = terms.postings(null, PostingsEnum.NONE);
      for (int next = documents.nextDoc(); next != NO_MORE_DOCS; next = documents.nextDoc()) {
        if (live == null || live.get(next)) {
          return next;
        }
      }
    }
    return IndexView.NO_DOCUMENT;
  }

  long numberOf(int document) throws IOException {
    NumericDocValues numbers = reader.getNumericDocValues(ItemIndex.NUMBER);
    numbers.advanceExact(document);
    return numbers.longValue();
  }

  /** Reads locators, of documents in ascending order. */
  BinaryDocValues locators() throws IOException {
    return reader.getBinaryDocValues(ItemIndex.LOCATOR);
  }

  static byte[] locatorOf(int document, BinaryDocValues locators) throws IOException {
    locators.advanceExact(document);
    BytesRef bytes = locators.binaryValue();
    return ArrayUtil.copyOfSubArray(bytes.bytes, bytes.offset, bytes.offset + bytes.length);
  }

  /** How many documents were created before a number, or up to and including it. */
  int countBefore(long number, boolean including) throws IOException {
    int low = 0;
    int high = number == 0 ? 0 : size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      long found = numberOf(middle);
      if (found < number || (including && found == number)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
