package io.orrery.index;

import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.uniformsplit.UniformSplitPostingsFormat;

/** Which of Lucene's file formats an index is written in. */
final class IndexCodec extends Lucene912Codec {
  /** The default format compresses long terms hard, at each flush and again at each merge. */
  private final PostingsFormat terms = new UniformSplitPostingsFormat();

  private final GraphFormat graphs;

  IndexCodec(GraphFormat graphs) {
    this.graphs = graphs;
  }

  @Override
  public PostingsFormat getPostingsFormatForField(String field) {
    return terms;
  }

  @Override
  public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
    return graphs;
  }
}
