package io.orrery.engine.indexing;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.feed.FeedPosition;
import io.orrery.engine.feed.FeedPosition.Piece;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.LogPosition;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ChangeCursor;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemReader;
import io.orrery.index.IndexedItem;
import io.orrery.index.ItemIndex;
import io.orrery.partition.HashInterval;
import io.orrery.store.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies one container's log to its index. Only the indexing thread uses it. */
final class Follower implements AutoCloseable {
  /** How much of a build is done before other containers get a turn. */
  private static final int TURN_CHANGES = 10_000;

  private static final int REPORT_EVERY = 128;

  private final Container container;
  private final ItemReader reader;
  private final ItemIndex index;
  private final Backlog backlog;
  private FeedPosition position;

  /**
   * During a build, the end of the log when it began. A build takes in only the versions that are
   * current, so what retention dropped before that moment is of no concern to it.
   */
  private @Nullable FeedPosition buildStart;

  /** Whether a turn was cut short, so that the index may hold changes from after its position. */
  private boolean isTorn;

  private long changesThisTurn;
  private long transactionsThisTurn;

  Follower(Container container, ItemReader reader, ItemIndex index, Backlog backlog) {

    this.container = container;
    this.reader = reader;
    this.backlog = backlog;
    this.index = index;
    this.position = index.savedProgress().map(FeedPosition::parse).orElse(FeedPosition.START);
  }

  FeedPosition position() {
    return position;
  }

  /** Whether the index has had the whole log once, and so is fit to be searched. */
  private boolean isBuilt() {
    return buildStart == null;
  }

  /** Whether the index is built, and holds nothing from after its position. */
  boolean canBeSaved() {
    return isBuilt() && !isTorn;
  }

  /**
   * Takes a turn at the log, and says whether that reached its end. If the store fails, the turn
   * can be taken again.
   */
  boolean advance(Map<LogPosition, StoredItem> fresh) throws IOException {
    long waiting = backlog.size();
    changesThisTurn = 0;
    transactionsThisTurn = 0;
    try (ContainerView view = reader.view(container)) {
      if (mustStartAgain(view)) {
        index.clear();
        position = FeedPosition.START;
        buildStart = endOfLog(view);
        backlog.setBrakes(false);
      }
      List<Piece> pieces = new ArrayList<>();
      for (Piece piece : position.pieces(view.layout().ranges(), HashInterval.ALL)) {
        pieces.add(apply(piece, view, fresh, waiting));
      }
      position = FeedPosition.of(pieces);
      boolean isAtEnd = position.equals(endOfLog(view));
      if (isAtEnd) {
        buildStart = null;
        isTorn = false;
      }
      return isAtEnd;
    } catch (StoreException e) {
      isTorn = true;
      throw e;
    } finally {
      backlog.remove(waiting - reported(waiting));
    }
  }

  private boolean mustStartAgain(ContainerView view) {
    if (buildStart == null && position.equals(FeedPosition.START)) {
      return true;
    }
    FeedPosition needed = buildStart != null ? buildStart : position;
    // An index can be ahead of its store if the store was put back from a copy.
    return needed.pieces(view.layout().ranges(), HashInterval.ALL).stream()
        .anyMatch(
            piece ->
                piece.lsn() > view.counters(piece.range()).lsn()
                    || !view.retains(piece.range(), piece.interval(), piece.lsn()));
  }

  private static FeedPosition endOfLog(ContainerView view) {
    return FeedPosition.of(
        view.layout().ranges().ranges().stream()
            .map(range -> new Piece(range, range.interval(), view.counters(range).lsn()))
            .toList());
  }

  private Piece apply(
      Piece piece, ContainerView view, Map<LogPosition, StoredItem> fresh, long waiting)
      throws IOException {
    long end = view.counters(piece.range()).lsn();
    if (piece.lsn() == end) {
      return piece;
    }
    long lsn = piece.lsn();
    try (ChangeCursor changes = view.changes(piece.range(), piece.interval(), lsn)) {
      for (LogEntry entry = changes.next(); entry != null; entry = changes.next()) {
        if (entry.position().lsn() != lsn) {
          if (!isBuilt() && changesThisTurn >= TURN_CHANGES) {
            return piece.at(lsn);
          }
          lsn = entry.position().lsn();
          countTransaction(waiting);
        }
        apply(entry, view, fresh.get(entry.position()));
        changesThisTurn++;
      }
    }
    return piece.at(end);
  }

  /** Frees writers little by little, so that none waits for a whole turn. */
  private void countTransaction(long waiting) {
    if (++transactionsThisTurn % REPORT_EVERY == 0 && transactionsThisTurn <= waiting) {
      backlog.remove(REPORT_EVERY);
    }
  }

  private long reported(long waiting) {
    return Math.min(transactionsThisTurn, waiting) / REPORT_EVERY * REPORT_EVERY;
  }

  /** A version that is at hand may have been superseded. A later entry then removes it. */
  private void apply(LogEntry entry, ContainerView view, @Nullable StoredItem atHand)
      throws IOException {
    if (entry.kind() != LogEntry.Kind.CREATE || isTorn) {
      index.remove(entry.number());
    }
    StoredItem item = atHand != null && isBuilt() ? atHand : writtenBy(entry, view);
    if (item != null) {
      ItemAddress address = entry.address();
      index.add(
          new IndexedItem(
              item.number(),
              address.partitionAddress(),
              Locator.of(address, item),
              item.bytes(),
              StoredItem.JSON_OFFSET));
    }
  }

  /**
   * The item that a change wrote, unless a later one has superseded it. Expired items count, since
   * a new time to live can bring them back.
   */
  static @Nullable StoredItem writtenBy(LogEntry entry, ContainerView view) {
    return entry.kind().removesItem()
        ? null
        : view.stored(entry.address())
            .filter(item -> item.position().equals(entry.position()))
            .orElse(null);
  }

  Generation newGeneration() throws IOException {
    return new Generation(index.view(), position);
  }

  /** Says whether segments are being merged. */
  boolean tidy(Generation current) throws IOException {
    return index.tidy(current.index());
  }

  void save() throws IOException {
    index.save(position.toString());
  }

  @Override
  public void close() {
    index.close();
  }
}
