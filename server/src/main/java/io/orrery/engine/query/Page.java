package io.orrery.engine.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of results.
 *
 * @param rows each result, as JSON
 * @param continuation null on the last page
 */
public record Page(List<byte[]> rows, @Nullable String continuation, List<Visit> visits) {
  /** What the page cost on one physical partition. */
  public record Visit(
      int range,
      double charge,
      long loadedItems,
      long loadedBytes,
      long returnedRows,
      long returnedBytes) {}
}
