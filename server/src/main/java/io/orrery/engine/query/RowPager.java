package io.orrery.engine.query;

import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.eval.Evaluation;
import io.orrery.sql.eval.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pages through rows as they come, in creation order or that of the ORDER BY. */
final class RowPager implements Pager {
  private final Scan scan;
  private final BoundQuery query;
  private final Comparator<Position> order;
  private final Evaluation evaluation;

  RowPager(Scan scan) {
    this.scan = scan;
    this.query = scan.query();
    this.order = Position.orderOf(query);
    this.evaluation = query.start(scan.request().context());
  }

  @Override
  public JsonValue fill(PageBuilder page, JsonValue state) {
    Position from = start(state);
    try (Candidates candidates = candidates(from, page.wanted())) {
      boolean hasAdvanced = false;
      while (!page.isComplete()) {
        Candidate next = candidates.next();
        if (next == null) {
          break;
        }
        Position position = next.position();
        if (from != null && order.compare(position, from) < 0) {
          position = from;
        }
        // A sort's passes are dear, so a page that has paid for one uses it.
        boolean isDue = scan.deadline().isDue() && !(candidates instanceof Sorter);
        Position stop = isDue && hasAdvanced ? position : addRows(next, position, page);
        if (stop != null) {
          return SavedPosition.save(stop, next.address(), scan);
        }
        hasAdvanced = true;
      }
    }
    return JsonUndefined.UNDEFINED;
  }

  /** The later of the token's position and the one that the client asks for. */
  private @Nullable Position start(JsonValue state) {
    Position asked = scan.request().resumeFrom();
    if (!state.isDefined()) {
      return asked;
    }
    Position saved = SavedPosition.restore(state, scan);
    return asked == null || order.compare(saved, asked) >= 0 ? saved : asked;
  }

  private Candidates candidates(@Nullable Position from, long wanted) {
    if (!query.isOrdered()) {
      return scan.source().inCreationOrder(from == null ? 0 : from.number());
    }
    List<IndexingPolicy.SortPath> paths = query.sortPaths();
    Optional<Candidates> indexed =
        paths.size() == 1
            ? scan.source().inOrderOf(paths.get(0), from)
            : query.scoreSort().flatMap(sort -> scan.source().inOrderOf(sort, from));
    return indexed.orElseGet(() -> new Sorter(scan, from, wanted));
  }

  /** Adds an item's rows from a position on, and returns that of the first that did not fit. */
  private @Nullable Position addRows(Candidate candidate, Position first, PageBuilder page) {
    Scan.Loaded item = scan.load(candidate);
    if (item == null) {
      return null;
    }
    var rows = new ItemRows(item, first.row(), candidate.isOneRow(), page);
    evaluation.forEachRow(item.value(), rows::accept);
    // A sort of rows never meets an item that has none, so an index must not add it to the bill.
    if (rows.index < 0 && query.isOrdered() && query.sortPaths().isEmpty()) {
      return null;
    }
    // An item that only showed that there is a next page is paid for there.
    if (!rows.overflowed || rows.hasTakenAny) {
      scan.chargeFor(item);
    }
    return rows.overflowed ? first.atRow(rows.index) : null;
  }

  /** Offers one item's rows to a page. */
  private final class ItemRows {
    private final Scan.Loaded item;
    private final int firstRow;
    private final boolean isOneRow;
    private final PageBuilder page;
    private int index = -1;
    private boolean hasTakenAny;
    private boolean overflowed;

    ItemRows(Scan.Loaded item, int firstRow, boolean isOneRow, PageBuilder page) {
      this.item = item;
      this.firstRow = firstRow;
      this.isOneRow = isOneRow;
      this.page = page;
    }

    boolean accept(Row row) {
      if (++index < firstRow) {
        return true;
      }
      byte[] result = resultOf(row);
      if (result != null) {
        overflowed = !page.offer(result, scan.bill().at(item.address()));
        hasTakenAny |= !overflowed;
      }
      return !overflowed && !isOneRow && !page.isComplete();
    }

    private byte @Nullable [] resultOf(Row row) {
      return row.resultBytes(query.returnsItem() ? item.stored().json() : item.stored().bytes());
    }
  }
}
