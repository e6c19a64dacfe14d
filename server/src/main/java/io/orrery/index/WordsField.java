package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.search.TextField;
import io.orrery.sql.analysis.TextCount;
import io.orrery.sql.analysis.TextSort;
import io.orrery.sql.text.SearchTerm;
import io.orrery.sql.text.Words;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The words of the text at one path: how often each item has each, and how many it has in all. */
record WordsField(TextField field) {
  private static final FieldType COUNTED = countedType();

  private static FieldType countedType() {
    var type = new FieldType();
    type.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
    type.setOmitNorms(true);
    type.freeze();
    return type;
  }

  private String wordsName() {
    return "words:" + field.path();
  }

  private String lengthName() {
    return "length:" + field.path();
  }

  void addTo(List<Field> document, JsonValue item) {
    if (field.path().valueIn(item) instanceof JsonString text) {
      List<String> words = Words.of(text.value(), field.language());
      document.add(new Field(wordsName(), new Tokens(words.iterator()), COUNTED));
      document.add(new NumericDocValuesField(lengthName(), words.size()));
    }
  }

  private @Nullable PostingsEnum postings(Segment segment, String word) throws IOException {
    return segment.reader().postings(new Term(wordsName(), word), PostingsEnum.FREQS);
  }

  /** Clears the documents that lack any of the words, and says whether any are left. */
  boolean narrow(Segment segment, FixedBitSet documents, List<String> words) throws IOException {
    for (String word : words) {
      var having = new FixedBitSet(segment.size());
      PostingsEnum postings = postings(segment, word);
      having.or(postings == null ? DocIdSetIterator.empty() : postings);
      documents.and(having);
    }
    return !documents.scanIsEmpty();
  }

  long count(SegmentHits hits, TextCount statistic) throws IOException {
    SearchTerm term = statistic.term();
    if (term != null) {
      FixedBitSet having = hits.documents().clone();
      narrow(hits.segment(), having, term.words());
      return term.words().isEmpty() ? 0 : having.cardinality();
    }
    NumericDocValues lengths = DocValues.getNumeric(hits.segment().reader(), lengthName());
    long total = 0;
    for (int next = hits.next(0); next != NO_MORE_DOCS; next = hits.next(next + 1)) {
      total += lengths.advanceExact(next) ? lengths.longValue() : 0;
    }
    return total;
  }

  ScoreCursor.Scorer scorer(Segment segment, TextSort sort) {
    return (documents, sink) -> {
      NumericDocValues lengths = DocValues.getNumeric(segment.reader(), lengthName());
      var postings = new PostingsEnum[sort.words().size()];
      for (int i = 0; i < postings.length; i++) {
        postings[i] = postings(segment, sort.words().get(i));
      }
      var occurrences = new int[postings.length];
      for (int next = SegmentHits.nextSetBit(documents, 0);
          next != NO_MORE_DOCS;
          next = SegmentHits.nextSetBit(documents, next + 1)) {
        for (int i = 0; i < postings.length; i++) {
          occurrences[i] = occurrences(postings[i], next);
        }
        sink.accept(
            next,
            lengths.advanceExact(next)
                ? sort.score((int) lengths.longValue(), word -> occurrences[word])
                : ScoreCursor.NO_SCORE);
      }
    };
  }

  private static int occurrences(@Nullable PostingsEnum postings, int document) throws IOException {
    if (postings == null) {
      return 0;
    }
    int at = postings.docID() < document ? postings.advance(document) : postings.docID();
    return at == document ? postings.freq() : 0;
  }

  private static final class Tokens extends TokenStream {
    private final CharTermAttribute attribute = addAttribute(CharTermAttribute.class);
    private final Iterator<String> words;

    Tokens(Iterator<String> words) {
      this.words = words;
    }

    @Override
    public boolean incrementToken() {
      clearAttributes();
      if (!words.hasNext()) {
        return false;
      }
      attribute.append(words.next());
      return true;
    }
  }
}
