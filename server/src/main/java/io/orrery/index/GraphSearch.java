package io.orrery.index;

import io.orrery.sql.analysis.VectorSort;
import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.KnnCollector;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.hnsw.FloatHeap;
import org.jspecify.annotations.Nullable;

/** One query's search of each segment's graph, for the candidates to be scored. */
final class GraphSearch {
  /** A search compares about this many vectors for each candidate that it keeps. */
  private static final int VISITS_PER_CANDIDATE = 10;

  /** With fewer candidates than this, a search would stop at the first dead end. */
  private static final int LEAST_BREADTH = 10;

  private final VectorField field;
  private final float[] target;
  private final long wanted;
  private final long spare;
  private final long allHits;

  /** The best scores of all segments so far, which end the search of one that has few as good. */
  private final @Nullable FloatHeap best;

  GraphSearch(VectorField field, VectorSort sort, long wanted, long allHits) {
    this.field = field;
    this.target = sort.target();
    this.wanted = Math.max(1, wanted);
    this.spare = this.wanted * (sort.searchListMultiplier() - 1);
    this.allHits = allHits;
    boolean usesGraph =
        !sort.isExact()
            && isWorthSearching(this.wanted + spare, allHits)
            && field.prepareForGraph(target);
    this.best = usesGraph ? new FloatHeap((int) (this.wanted + spare)) : null;
  }

  private static boolean isWorthSearching(long candidates, long hits) {
    return candidates * VISITS_PER_CANDIDATE < hits;
  }

  /** Some of a segment's hits that are near the target, or null if all must be scored. */
  @Nullable FixedBitSet nominate(SegmentHits hits) throws IOException {
    LeafReader reader = hits.segment().reader();
    int hitCount = hits.documents().cardinality();
    // Any segment may hold all the results; the spare candidates are shared out by size.
    long count = wanted + (long) (spare * Math.sqrt((double) hitCount / allHits));
    if (best == null
        || !isWorthSearching(count, hitCount)
        || reader.getFieldInfos().fieldInfo(field.graphName()) == null) {
      return null;
    }
    float floor = best.size() < wanted + spare ? Float.NEGATIVE_INFINITY : best.peek();
    int veryBest = (int) Math.max(wanted, LEAST_BREADTH);
    KnnCollector nearest = new AboveFloor((int) count, hitCount, veryBest, floor);
    reader.searchNearestVectors(field.graphName(), target, nearest, hits.documents());
    if (nearest.earlyTerminated()) {
      return null;
    }
    var nominees = new FixedBitSet(hits.segment().size());
    ScoreDoc[] found = nearest.topDocs().scoreDocs;
    // One more than is wanted, or asking for the next would score the whole segment.
    for (int i = 0; i < found.length && (i <= veryBest || found[i].score >= floor); i++) {
      nominees.set(found[i].doc);
      best.offer(found[i].score);
    }
    return nominees;
  }

  /** Searches as broadly as it is asked to, but below a floor only for its very best. */
  private static final class AboveFloor extends TopKnnCollector {
    private final FloatHeap veryBest;
    private final int veryBestCount;
    private final float floor;

    AboveFloor(int count, int visitLimit, int veryBestCount, float floor) {
      super(count, visitLimit);
      this.veryBest = new FloatHeap(veryBestCount);
      this.veryBestCount = veryBestCount;
      this.floor = floor;
    }

    @Override
    public boolean collect(int document, float similarity) {
      veryBest.offer(similarity);
      return super.collect(document, similarity);
    }

    @Override
    public float minCompetitiveSimilarity() {
      float usual = super.minCompetitiveSimilarity();
      return veryBest.size() < veryBestCount
          ? usual
          : Math.max(usual, Math.min(floor, veryBest.peek()));
    }
  }
}
