package io.orrery.api.query;

import io.orrery.engine.query.Page;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** The header that tells an SDK what a page loaded and returned. */
final class QueryMetrics {
  private QueryMetrics() {}

  static String of(Page page, long elapsedNanos) {
    long loaded = total(page, Page.Visit::loadedItems);
    long returned = total(page, Page.Visit::returnedRows);
    return String.format(
        Locale.ROOT,
        "totalExecutionTimeInMs=%.2f;retrievedDocumentCount=%d;retrievedDocumentSize=%d;"
            + "outputDocumentCount=%d;outputDocumentSize=%d;indexUtilizationRatio=%.2f",
        elapsedNanos / 1e6,
        loaded,
        total(page, Page.Visit::loadedBytes),
        returned,
        total(page, Page.Visit::returnedBytes),
        loaded == 0 ? 1 : Math.min(1, (double) returned / loaded));
  }

  private static long total(Page page, ToLongFunction<Page.Visit> figure) {
    return page.visits().stream().mapToLong(figure).sum();
  }
}
