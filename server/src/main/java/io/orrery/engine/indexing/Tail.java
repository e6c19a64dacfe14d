package io.orrery.engine.indexing;

import io.orrery.engine.feed.FeedPosition;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ChangeCursor;
import io.orrery.engine.items.ContainerView;
import io.orrery.index.IndexView;
import io.orrery.model.JsonValue;
import io.orrery.partition.KeyRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The items of one range that changed after a generation of the index, as they were at one log
 * sequence number. It is immutable, so queries share it, and each adds only what is newer.
 */
record Tail(long lsn, Map<Long, TailItem> items, long bytes) {
  private static final int MAX_ITEMS = 40_000;
  private static final long MAX_BYTES = 24L << 20;

  /** A parsed item takes several times its bytes, so only so much of a tail is kept that way. */
  private static final long MAX_PARSED_BYTES = 1L << 20;

  private static final Tail EMPTY = new Tail(0, Map.of(), 0);

  /** The tail as of a view, or null if it is too long or retention has cut into it. */
  static @Nullable Tail of(
      Generation generation, ContainerView view, KeyRange range, @Nullable Tail older) {
    long lsn = view.counters(range).lsn();
    if (older != null && older.lsn == lsn) {
      return older;
    }
    List<FeedPosition.Piece> unread =
        older != null
            ? List.of(new FeedPosition.Piece(range, range.interval(), older.lsn))
            : generation.position().pieces(view.layout().ranges(), range.interval());
    Tail base = older != null ? older : EMPTY;
    Map<Long, TailItem> items = new HashMap<>(base.items);
    long bytes = base.bytes;
    for (FeedPosition.Piece piece : unread) {
      if (piece.lsn() >= lsn) {
        continue;
      }
      if (!view.retains(range, piece.interval(), piece.lsn())) {
        return null;
      }
      try (ChangeCursor changes = view.changes(range, piece.interval(), piece.lsn())) {
        for (LogEntry entry = changes.next(); entry != null; entry = changes.next()) {
          bytes += add(entry, items, generation.index(), view, bytes < MAX_PARSED_BYTES);
          if (isTooLong(items.size(), bytes)) {
            return null;
          }
        }
      }
    }
    return new Tail(lsn, items, bytes);
  }

  static boolean isTooLong(int items, long bytes) {
    return items > MAX_ITEMS || bytes > MAX_BYTES;
  }

  /** Notes a change, and returns how many bytes that adds. */
  private static int add(
      LogEntry entry,
      Map<Long, TailItem> items,
      IndexView index,
      ContainerView view,
      boolean parse) {
    TailItem known = items.get(entry.number());
    int document = IndexView.NO_DOCUMENT;
    if (known != null) {
      document = known.document();
    } else if (entry.kind() != LogEntry.Kind.CREATE) {
      document = index.documentOf(entry.number());
    }
    StoredItem stored = Follower.writtenBy(entry, view);
    JsonValue parsed = stored != null && parse ? stored.parse() : null;
    var item = new TailItem(document, entry.address(), stored, parsed);
    items.put(entry.number(), item);
    return item.bytes() - (known == null ? 0 : known.bytes());
  }
}
