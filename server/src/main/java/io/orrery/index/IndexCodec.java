package io.orrery.index;

import io.orrery.model.search.VectorEmbedding;
import java.io.IOException;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.codecs.uniformsplit.UniformSplitPostingsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;

/** Which of Lucene's file formats an index is written in. */
final class IndexCodec extends Lucene912Codec {
  private final PostingsFormat terms = new UniformSplitPostingsFormat();

  /** The default format compresses long terms hard, at each flush and again at each merge. */
  @Override
  public PostingsFormat getPostingsFormatForField(String field) {
    return terms;
  }

  /** The usual graphs, with their limit of 1,024 dimensions raised to Azure's. */
  @Override
  public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
    KnnVectorsFormat graph = new Lucene99HnswVectorsFormat();
    return new KnnVectorsFormat(graph.getName()) {
      @Override
      public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
        return graph.fieldsWriter(state);
      }

      @Override
      public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
        return graph.fieldsReader(state);
      }

      @Override
      public int getMaxDimensions(String name) {
        return VectorEmbedding.MAX_DIMENSIONS;
      }
    };
  }
}
