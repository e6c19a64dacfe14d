package io.orrery.sql.text;

/** The BM25 score of texts in a collection of this many items and words. */
public record Bm25(double items, double words) {
  /** How soon more occurrences of a term stop counting: k1. */
  private static final double SATURATION = 1.2;

  /** How far a long text is marked down: b. */
  private static final double LENGTH_WEIGHT = 0.75;

  /** One term's share of the score of a text of this many words. */
  public double score(int occurrences, int length, double itemsWithTerm) {
    if (occurrences == 0) {
      return 0;
    }
    // The statistics were counted earlier, perhaps before the first item was written.
    double relativeLength = words > 0 ? length * items / words : 1;
    double rarity = Math.log1p((items - itemsWithTerm + 0.5) / (itemsWithTerm + 0.5));
    double damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relativeLength);
    return rarity * occurrences * (SATURATION + 1) / (occurrences + damping);
  }
}
