package io.orrery.engine.feed;

import io.orrery.engine.feed.FeedPosition.Piece;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ChangeCursor;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.model.Failure;
import io.orrery.model.Limits;
import io.orrery.partition.RequestUnits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One page of a change feed, admitted and charged. It is empty only if the reader has caught up.
 *
 * <p>A page ends between log sequence numbers, since the position cannot say more. So the changes
 * of one transaction stay together, even past the page size.
 */
public final class FeedPage {
  /** A full page leaves room for the one item that may follow. */
  private static final int FULL_BYTES = Limits.RESPONSE_BYTES - Limits.ITEM_BYTES;

  private final ContainerView view;
  private final FeedRequest request;
  private final List<Change> changes = new ArrayList<>();
  private final List<Piece> reached = new ArrayList<>();
  private long bytes;

  private FeedPage(ContainerView view, FeedRequest request) {
    this.view = view;
    this.request = request;
  }

  public static FeedPage read(ContainerView view, FeedRequest request, Meter meter) {
    var page = new FeedPage(view, request);
    List<Piece> pieces =
        Objects.requireNonNullElse(request.after(), FeedPosition.START)
            .pieces(view.layout().ranges(), request.scope().interval());
    pieces.forEach(piece -> meter.admit(page.targetOf(piece)));
    pieces.forEach(piece -> page.visit(piece, meter));
    return page;
  }

  public List<Change> changes() {
    return changes;
  }

  /** Where the next page begins. */
  public FeedPosition next() {
    return FeedPosition.of(reached);
  }

  private Target targetOf(Piece piece) {
    return new Target(
        view.container(),
        view.layout().ownerOf(piece.range()),
        request.scope().logicalKey(view.container().key()).orElse(null));
  }

  private void visit(Piece piece, Meter meter) {
    if (isFull()) {
      reached.add(piece);
      return;
    }
    int first = changes.size();
    long newest = view.counters(piece.range()).lsn();
    boolean caughtUp = request.after() == null || piece.lsn() == newest;
    reached.add(piece.at(caughtUp ? newest : collect(piece, newest)));
    double reads =
        changes.subList(first, changes.size()).stream()
            .mapToDouble(change -> RequestUnits.read(change.item().size()))
            .sum();
    meter.chargeRead(targetOf(piece), RequestUnits.feedPage(reads));
  }

  /** Adds a piece's changes until the page is full, and returns the number that it got to. */
  private long collect(Piece piece, long newest) {
    checkReadable(piece, newest);
    try (ChangeCursor log = view.changes(piece.range(), piece.interval(), piece.lsn())) {
      long lsn = piece.lsn();
      for (LogEntry entry = log.next(); entry != null; entry = log.next()) {
        if (entry.position().lsn() != lsn && isFull()) {
          return lsn;
        }
        lsn = entry.position().lsn();
        add(entry);
      }
      return newest;
    }
  }

  private void checkReadable(Piece piece, long newest) {
    if (piece.lsn() > newest) {
      throw Failure.BAD_REQUEST.because(
          "The change feed token is ahead of range %d, so it comes from another range or from an"
              + " earlier container of this name. Start the feed again.",
          piece.range().id());
    }
    if (allVersions() && !view.retains(piece.range(), piece.interval(), piece.lsn())) {
      throw Failure.BAD_REQUEST.because(
          "The change feed token is older than the retention of %d minutes, and some versions or"
              + " deletes after it are gone. Start again from now, or read the latest version from"
              + " the beginning. changeFeedPolicy.retentionDuration sets a longer retention.",
          view.container().definition().retention().minutes());
    }
  }

  private void add(LogEntry entry) {
    if (entry.seconds() < request.sinceSeconds() || !request.scope().contains(entry.address())) {
      return;
    }
    Optional<StoredItem> item = allVersions() ? view.version(entry) : view.newest(entry);
    if (item.isPresent()) {
      changes.add(new Change(entry, item.get()));
      bytes += item.get().size();
    }
  }

  private boolean allVersions() {
    return request.mode() == FeedRequest.Mode.ALL_VERSIONS_AND_DELETES;
  }

  private boolean isFull() {
    return changes.size() >= request.pageSize() || bytes >= FULL_BYTES;
  }
}
