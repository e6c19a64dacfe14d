package io.orrery.index;

import io.orrery.sql.analysis.ScoreSort;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An order of hits by a score, and then by creation in the same direction.
 *
 * @param from the first place in the order that is wanted; null for the start
 * @param wanted how many results the whole query can use, over all its pages
 */
public record ScoreOrder(ScoreSort sort, boolean descending, @Nullable Hit from, long wanted) {
  public Comparator<Hit> comparator() {
    return Hit.byValue(descending);
  }
}
