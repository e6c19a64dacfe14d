package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonType;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * A segment's documents in the order of their value at one path, which no array leads to. Those
 * that lack it come first, and ties are in creation order. A place in that order is a rank.
 */
final class Column {
  private static final int HEAP_SHARE = 4;
  private static final int KILOBYTE = 1024;

  /** Strings that were cut to the same term are told apart by loading them, if they are few. */
  private static final int MAX_CUT_ALIKE = 16;

  private static final JsonType[] TYPES = JsonType.values();
  private static final JsonString SOME_STRING = new JsonString("");

  private static final Cache<Key, Column> CACHE =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE / KILOBYTE)
          .weigher((Key key, Column column) -> column.kilobytes())
          .build();

  /** The segments whose closing will clear their columns. One listener serves them all. */
  private static final Set<IndexReader.CacheKey> WATCHED = ConcurrentHashMap.newKeySet();

  private final BytesRef prefix;
  private final int[] documents;
  private final int[] ranks;

  /** By document. They are empty for places, and the scalars for a path with only strings. */
  private final byte[] types;

  private double[] scalars = {};
  private int missing;

  /** By rank less {@link #missing}: the strings that may be cut, and the first with each term. */
  private final BitSet cut = new BitSet();

  private final BitSet firstCutAlike = new BitSet();
  private int mostCutAlike;

  private record Key(IndexReader.CacheKey segment, BytesRef prefix) {}

  /** The column of the terms with this prefix. Deletes do not outdate it. */
  static Column of(Segment segment, BytesRef prefix) {
    IndexReader.CacheHelper core = segment.reader().getCoreCacheHelper();
    return CACHE.get(
        new Key(core.getKey(), prefix),
        key -> {
          if (WATCHED.add(key.segment())) {
            core.addClosedListener(Column::forget);
          }
          return Uncheck.get(() -> new Column(segment, prefix));
        });
  }

  private static void forget(IndexReader.CacheKey segment) {
    CACHE.asMap().keySet().removeIf(key -> key.segment().equals(segment));
    WATCHED.remove(segment);
  }

  private Column(Segment segment, BytesRef prefix) throws IOException {
    this.prefix = prefix;
    int size = segment.size();
    documents = new int[size];
    ranks = new int[size];
    types = new byte[prefix.equals(TermBytes.PLACE) ? 0 : size];
    int count = readTerms(segment.terms());

    missing = size - count;
    System.arraycopy(documents, 0, documents, missing, count);
    Arrays.fill(ranks, -1);
    for (int rank = missing; rank < size; rank++) {
      ranks[documents[rank]] = rank;
    }
    for (int document = 0, rank = 0; rank < missing; document++) {
      if (ranks[document] < 0) {
        documents[rank] = document;
        ranks[document] = rank++;
      }
    }
  }

  private int readTerms(TermsEnum terms) throws IOException {
    int count = 0;
    PostingsEnum postings = null;
    BytesRef term = terms.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : terms.term();
    for (; term != null && StringHelper.startsWith(term, prefix); term = terms.next()) {
      int first = count;
      postings = terms.postings(postings, PostingsEnum.NONE);
      for (int next = postings.nextDoc(); next != NO_MORE_DOCS; next = postings.nextDoc()) {
        documents[count++] = next;
      }
      if (types.length > 0) {
        keepValue(term, first, count);
      }
    }
    return count;
  }

  private void keepValue(BytesRef term, int from, int to) {
    JsonType type = TermBytes.typeOf(term, prefix);
    boolean isScalar = type == JsonType.NUMBER || type == JsonType.BOOLEAN;
    if (isScalar && scalars.length == 0) {
      scalars = new double[documents.length];
    }
    double scalar = isScalar ? TermBytes.scalarOf(term, prefix) : 0;
    for (int i = from; i < to; i++) {
      types[documents[i]] = (byte) type.ordinal();
      if (isScalar) {
        scalars[documents[i]] = scalar;
      }
    }
    if (TermBytes.mayBeCut(term, prefix)) {
      cut.set(from, to);
      firstCutAlike.set(from);
      mostCutAlike = Math.max(mostCutAlike, to - from);
    }
  }

  private int kilobytes() {
    long bytes = 2L * Integer.BYTES * documents.length + types.length + 8L * scalars.length;
    return (int) (1 + (bytes + prefix.length) / KILOBYTE);
  }

  /** Whether a cursor can make the order exact. Strings that were cut tie where they should not. */
  boolean canOrder() {
    return mostCutAlike <= MAX_CUT_ALIKE;
  }

  boolean isCut(int rank) {
    return rank >= missing && cut.get(rank - missing);
  }

  /** Whether the string at a rank was cut to the same term as that at another, which is cut. */
  boolean isCutAlike(int rank, int cutRank) {
    return isCut(rank)
        && firstCutAlike.previousSetBit(rank - missing)
            == firstCutAlike.previousSetBit(cutRank - missing);
  }

  int documentAt(int rank) {
    return documents[rank];
  }

  int rankOf(int document) {
    return ranks[document];
  }

  /** The rank of the first document whose term is not below this one. */
  int rankOf(BytesRef bound, TermsEnum terms) throws IOException {
    if (terms.seekCeil(bound) == TermsEnum.SeekStatus.END
        || !StringHelper.startsWith(terms.term(), prefix)) {
      return documents.length;
    }
    return ranks[terms.postings(null, PostingsEnum.NONE).nextDoc()];
  }

  /** The rank that a document would have if it had this value. */
  int rankOf(JsonValue value, int document, TermsEnum terms) throws IOException {
    TermBytes term = TermBytes.after(prefix).value(value);
    int from = value.isDefined() ? rankOf(term.get(), terms) : 0;
    int to = value.isDefined() ? rankOf(term.next().get(), terms) : missing;
    int found = Arrays.binarySearch(documents, from, to, document);
    return found >= 0 ? found : -found - 1;
  }

  boolean isNumber(int document) {
    return types[document] == JsonType.NUMBER.ordinal();
  }

  double number(int document) {
    return scalars[document];
  }

  /** A document's value, except that strings, arrays and objects are all empty. */
  JsonValue outline(int document) {
    return switch (TYPES[types[document]]) {
      case UNDEFINED -> JsonUndefined.UNDEFINED;
      case NULL -> JsonNull.NULL;
      case BOOLEAN -> JsonBoolean.of(scalars[document] != 0);
      case NUMBER -> JsonNumber.of(scalars[document]);
      case STRING -> SOME_STRING;
      case ARRAY -> JsonArray.EMPTY;
      case OBJECT -> JsonObject.EMPTY;
    };
  }
}
