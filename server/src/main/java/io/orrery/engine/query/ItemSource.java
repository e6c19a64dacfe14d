package io.orrery.engine.query;

import io.orrery.model.IndexingPolicy;
import io.orrery.sql.analysis.AggregateColumn;
import io.orrery.sql.analysis.ScoreSort;
import io.orrery.sql.eval.Group;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names at least every item in reach that a query loads. */
interface ItemSource {
  Candidates inCreationOrder(long firstNumber);

  /** The candidates by one path's value, from a position on; empty if that would need a sort. */
  default Optional<Candidates> inOrderOf(IndexingPolicy.SortPath path, @Nullable Position from) {
    return Optional.empty();
  }

  /** As {@link #inOrderOf}, for the query's order by a score. */
  default Optional<Candidates> inOrderOf(ScoreSort sort, @Nullable Position from) {
    return Optional.empty();
  }

  /** Feeds a group without loading items, or returns false and leaves it as it was. */
  default boolean aggregate(List<AggregateColumn> columns, Group group) {
    return false;
  }
}
