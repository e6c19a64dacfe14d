package io.orrery.index;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.orrery.model.JsonValue;
import io.orrery.model.search.DistanceFunction;
import io.orrery.model.search.VectorEmbedding;
import io.orrery.sql.analysis.VectorSort;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.VectorUtil;

/**
 * The vectors at one path. Each is kept as it is, for exact scores. Under an approximate index it
 * is also in a graph (HNSW), which only nominates the candidates to be scored.
 */
record VectorField(VectorEmbedding embedding) {
  /** Beyond these squared lengths, the graph's 32-bit arithmetic would overflow or underflow. */
  private static final float MAX_SQUARED_LENGTH = 1e30f;

  private static final float MIN_SQUARED_LENGTH = 1e-30f;

  private String exactName() {
    return "vector:" + embedding.path();
  }

  String graphName() {
    return "graph:" + embedding.path();
  }

  void addTo(List<Field> document, JsonValue item) {
    float[] vector = embedding.vectorIn(item);
    if (vector == null) {
      return;
    }
    var bytes = new BytesRef(new byte[vector.length * Float.BYTES]);
    floatsOf(bytes).put(vector);
    document.add(new BinaryDocValuesField(exactName(), bytes));
    if (embedding.index() == VectorEmbedding.Index.APPROXIMATE && prepareForGraph(vector)) {
      document.add(new KnnFloatVectorField(graphName(), vector, similarity()));
    }
  }

  private static FloatBuffer floatsOf(BytesRef bytes) {
    return ByteBuffer.wrap(bytes.bytes, bytes.offset, bytes.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asFloatBuffer();
  }

  /** Says whether the graph can take a vector. Cosines are quickest between unit vectors. */
  boolean prepareForGraph(float[] vector) {
    double squaredLength = DistanceFunction.DOTPRODUCT.score(vector, vector);
    boolean isCosine = embedding.function() == DistanceFunction.COSINE;
    if (squaredLength > MAX_SQUARED_LENGTH || (isCosine && squaredLength < MIN_SQUARED_LENGTH)) {
      return false;
    }
    if (isCosine) {
      VectorUtil.l2normalize(vector);
    }
    return true;
  }

  private VectorSimilarityFunction similarity() {
    return switch (embedding.function()) {
      case COSINE -> VectorSimilarityFunction.DOT_PRODUCT;
      case DOTPRODUCT -> VectorSimilarityFunction.MAXIMUM_INNER_PRODUCT;
      case EUCLIDEAN -> VectorSimilarityFunction.EUCLIDEAN;
    };
  }

  ScoreCursor.Scorer scorer(Segment segment, VectorSort sort) {
    return (documents, sink) -> {
      BinaryDocValues vectors = DocValues.getBinary(segment.reader(), exactName());
      var vector = new float[embedding.dimensions()];
      for (int next = SegmentHits.nextSetBit(documents, 0);
          next != NO_MORE_DOCS;
          next = SegmentHits.nextSetBit(documents, next + 1)) {
        if (vectors.advanceExact(next)) {
          floatsOf(vectors.binaryValue()).get(vector);
          sink.accept(next, sort.score(vector));
        }
      }
    };
  }
}
