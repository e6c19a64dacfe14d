package io.orrery.engine.query;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import java.util.ArrayList;
import java.util.List;

/** Answers an ORDER BY RANK by running the queries of its plan, all on one view of the items. */
final class RankedPass {
  private static final long MAX_BYTES = 32L << 20;
  private static final int PAGE_SIZE = 10_000;

  private final Scan scan;
  private final boolean isCharged;
  private long bytes;

  RankedPass(Scan scan, boolean isCharged) {
    this.scan = scan;
    this.isCharged = isCharged;
  }

  List<JsonValue> results() {
    return scan.query().rank(this::runToEnd);
  }

  private List<JsonValue> runToEnd(BoundQuery part) {
    List<JsonValue> rows = new ArrayList<>();
    JsonValue state = UNDEFINED;
    long passed = 0;
    do {
      Scan own = scan.of(part);
      var page = new PageBuilder(PAGE_SIZE, part.offset(), part.limit(), passed);
      Pager pager = part.isGrouped() ? new AggregatePager(own) : new RowPager(own);
      state = pager.fill(page, state);
      passed = page.passed();
      page.rows().forEach(row -> rows.add(hold(row)));
      if (isCharged) {
        scan.bill().add(own.bill());
      }
    } while (state.isDefined());
    return rows;
  }

  private JsonValue hold(byte[] row) {
    scan.deadline().step();
    bytes += row.length;
    if (bytes > MAX_BYTES) {
      throw Failure.BAD_REQUEST.because(
          "ORDER BY RANK must hold more than %d MB of rows. Ask for fewer with TOP, or select less.",
          MAX_BYTES >> 20);
    }
    return Json.parse(row);
  }
}
