package io.orrery.sql.function;

import io.orrery.sql.syntax.Expr;

/**
 * The scoring functions, which have places of their own in ORDER BY. Those that start with an
 * underscore are what a plan turns the others into.
 */
public final class Scores {
  public static final String VECTOR_DISTANCE = "VectorDistance";
  public static final String FULL_TEXT_SCORE = "FullTextScore";
  public static final String RRF = "RRF";

  /** As VectorDistance, but higher is always closer. */
  public static final String VECTOR_SCORE = "_VectorScore";

  /** Takes a text, its terms, and the counts of items, words, and items with each term. */
  public static final String BM25 = "_FullTextScore";

  public static final String WORD_COUNT = "_FullTextWordCount";

  private Scores() {}

  public static boolean comparesVectors(Expr expr) {
    return expr.calls(VECTOR_DISTANCE) || expr.calls(VECTOR_SCORE);
  }

  /** Whether it can follow a plain ORDER BY. */
  public static boolean isSortKey(Expr expr) {
    return comparesVectors(expr) || expr.calls(BM25);
  }
}
