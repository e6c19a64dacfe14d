package io.orrery.index;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.JsonNumber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One segment's hits in order of score. If a graph nominated some, those come first, and the others
 * are scored only if more are asked for; any that should have come earlier are then left out, which
 * is all that makes a search approximate.
 */
final class ScoreCursor implements HitCursor {
  /** Stands for an undefined score, which sorts before every number. */
  static final double NO_SCORE = Double.NEGATIVE_INFINITY;

  private final SegmentHits hits;
  private final Scorer scorer;
  private final int sign;
  private PriorityQueue<Scored> waiting = new PriorityQueue<>();
  private @Nullable FixedBitSet nominees;
  private boolean hasScoredAll;

  /** Nothing before this place is given out. */
  private Scored floor;

  /** Scores documents. It leaves out those that have no row. */
  interface Scorer {
    void score(FixedBitSet documents, Sink sink) throws IOException;
  }

  interface Sink {
    void accept(int document, double score);
  }

  /** A score and a document, both negated in a descending order. */
  private record Scored(double score, int document) implements Comparable<Scored> {
    @Override
    public int compareTo(Scored other) {
      return score == other.score
          ? Integer.compare(document, other.document)
          : Double.compare(score, other.score);
    }
  }

  ScoreCursor(SegmentHits hits, Scorer scorer, ScoreOrder order, @Nullable FixedBitSet nominees)
      throws IOException {
    this.hits = hits;
    this.scorer = scorer;
    this.sign = order.descending() ? -1 : 1;
    this.nominees = nominees;
    Hit from = order.from();
    if (from == null) {
      floor = new Scored(Double.NEGATIVE_INFINITY, Integer.MIN_VALUE);
    } else {
      int before = hits.segment().countBefore(from.number(), order.descending());
      double score = from.value() instanceof JsonNumber number ? number.value() : NO_SCORE;
      floor = new Scored(sign * score, order.descending() ? 1 - before : before);
    }
  }

  @Override
  public @Nullable Hit next() {
    return Uncheck.get(this::advance);
  }

  private @Nullable Hit advance() throws IOException {
    while (waiting.isEmpty() && !hasScoredAll) {
      hasScoredAll = nominees == null;
      enqueue(nominees == null ? hits.documents() : nominees);
      nominees = null;
    }
    Scored best = waiting.poll();
    if (best == null) {
      return null;
    }
    floor = new Scored(best.score(), best.document() + 1);
    int document = sign * best.document();
    double score = sign * best.score();
    Segment segment = hits.segment();
    return new Hit(
        segment.numberOf(document),
        Segment.locatorOf(document, segment.locators()),
        score == NO_SCORE ? UNDEFINED : JsonNumber.of(score));
  }

  private void enqueue(FixedBitSet documents) throws IOException {
    List<Scored> found = new ArrayList<>();
    scorer.score(
        documents,
        (document, score) -> {
          var scored = new Scored(sign * score, sign * document);
          if (scored.compareTo(floor) >= 0) {
            found.add(scored);
          }
        });
    waiting = new PriorityQueue<>(found);
  }
}
