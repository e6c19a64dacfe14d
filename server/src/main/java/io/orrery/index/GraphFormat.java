package io.orrery.index;

import io.orrery.model.search.VectorEmbedding;
import java.io.IOException;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.hnsw.DefaultFlatVectorScorer;
import org.apache.lucene.codecs.lucene99.Lucene99FlatVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsWriter;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.util.hnsw.RandomAccessVectorValues;
import org.apache.lucene.util.hnsw.RandomVectorScorer;
import org.apache.lucene.util.hnsw.RandomVectorScorerSupplier;

/**
 * Lucene's own graph files, with two changes to how they are written. The limit of 1,024 dimensions
 * is raised to Azure's. And a build can be stopped, where closing the index would wait for minutes.
 */
final class GraphFormat extends KnnVectorsFormat {
  private static final KnnVectorsFormat USUAL = new Lucene99HnswVectorsFormat();

  private volatile boolean stopped;

  GraphFormat() {
    super(USUAL.getName());
  }

  /** Fails every build, present and future. */
  void stop() {
    stopped = true;
  }

  @Override
  public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
    var scorer =
        new DefaultFlatVectorScorer() {
          @Override
          public RandomVectorScorerSupplier getRandomVectorScorerSupplier(
              VectorSimilarityFunction similarity, RandomAccessVectorValues vectors)
              throws IOException {
            return new Stoppable(super.getRandomVectorScorerSupplier(similarity, vectors));
          }
        };
    return new Lucene99HnswVectorsWriter(
        state,
        Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN,
        Lucene99HnswVectorsFormat.DEFAULT_BEAM_WIDTH,
        new Lucene99FlatVectorsFormat(scorer).fieldsWriter(state),
        Lucene99HnswVectorsFormat.DEFAULT_NUM_MERGE_WORKER,
        null);
  }

  @Override
  public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
    return USUAL.fieldsReader(state);
  }

  @Override
  public int getMaxDimensions(String field) {
    return VectorEmbedding.MAX_DIMENSIONS;
  }

  /** A build asks for a scorer for each vector that it adds. */
  private final class Stoppable implements RandomVectorScorerSupplier {
    private final RandomVectorScorerSupplier scorers;

    Stoppable(RandomVectorScorerSupplier scorers) {
      this.scorers = scorers;
    }

    @Override
    public RandomVectorScorer scorer(int vector) throws IOException {
      if (stopped) {
        throw new MergePolicy.MergeAbortedException();
      }
      return scorers.scorer(vector);
    }

    @Override
    public RandomVectorScorerSupplier copy() throws IOException {
      return new Stoppable(scorers.copy());
    }
  }
}
