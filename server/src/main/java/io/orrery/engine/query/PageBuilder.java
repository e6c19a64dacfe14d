package io.orrery.engine.query;

import io.orrery.model.Failure;
import io.orrery.model.Limits;
import java.util.ArrayList;
import java.util.List;

/** Collects a page's rows, applying OFFSET and LIMIT across pages and the bounds of one page. */
final class PageBuilder {
  private final List<byte[]> rows = new ArrayList<>();
  private final int pageSize;
  private final long offset;
  private final long end;
  private long passed;
  private long bytes;

  /**
   * Starts a page.
   *
   * @param passed how many results earlier pages skipped or returned
   */
  PageBuilder(int pageSize, long offset, long limit, long passed) {
    this.pageSize = pageSize;
    this.offset = offset;
    this.end = limit == Long.MAX_VALUE ? limit : offset + limit;
    this.passed = passed;
  }

  /** Takes the next result, or returns false if it must wait for the next page. */
  boolean offer(byte[] row, Bill.Tally tally) {
    if (passed >= offset) {
      if (row.length > Limits.RESPONSE_BYTES) {
        throw Failure.RESPONSE_TOO_LARGE.because(
            "One result is %d bytes long; a response can hold 4 MB. Select less.", row.length);
      }
      if (rows.size() == pageSize || bytes + row.length > Limits.RESPONSE_BYTES) {
        return false;
      }
      rows.add(row);
      bytes += row.length + 1;
      tally.returned(row);
    }
    passed++;
    return true;
  }

  /** Whether the query's TOP or LIMIT has been reached. */
  boolean isComplete() {
    return passed >= end || end == offset;
  }

  /** The most results that it could still take, with one more to show that a next page exists. */
  long wanted() {
    return Math.min(end - passed, Math.max(0, offset - passed) + pageSize - rows.size() + 1);
  }

  long passed() {
    return passed;
  }

  List<byte[]> rows() {
    return rows;
  }
}
