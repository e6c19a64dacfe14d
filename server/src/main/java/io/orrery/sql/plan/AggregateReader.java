package io.orrery.sql.plan;

import io.orrery.sql.syntax.Select;
import java.util.List;

/** Who reads an aggregate's row, as its select list shows. That decides how it can be paged. */
public enum AggregateReader {
  /** The application, which wants one final row. */
  APPLICATION,

  /** An SDK that merges partial results, from any number of pages. */
  MERGING_SDK,

  /** An SDK that gathers the statistics of ORDER BY RANK, from the first row of every page. */
  RANKING_SDK;

  public static AggregateReader of(Select select) {
    if (select.projection() instanceof Select.Columns list) {
      List<Select.Column> columns = list.columns();
      if (columns.stream().anyMatch(column -> HybridPlan.STATISTICS.equals(column.alias()))) {
        return RANKING_SDK;
      }
    }
    return Rewrites.isPartialAggregate(select.projection()) ? MERGING_SDK : APPLICATION;
  }
}
