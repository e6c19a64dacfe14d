package io.orrery.engine.upkeep;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.catalog.WritePause;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.PartitionAddress;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.format.Size;
import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.items.ChangeCursor;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemReader;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.partition.HashInterval;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.MedianFinder;
import io.orrery.partition.RangeMap;
import io.orrery.store.Cursor;
import io.orrery.store.Draft;
import io.orrery.store.GroupCommitter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Splits a physical partition, online.
 *
 * <p>The slow part, finding the median and measuring the first child, works on a snapshot while
 * writes go on. That measure is then brought up to date from the change log, and writers are paused
 * only for the last few entries and the catalog's own sync.
 */
public final class Splitter {
  /** Writers are paused once the measure is this few transactions behind them. */
  private static final long CLOSE_ENOUGH = 500;

  private static final int MAX_CATCH_UPS = 20;

  private final Catalog catalog;
  private final ItemReader reader;
  private final GroupCommitter committer;

  /** The size of the first child, and the parent's counters at the same moment. */
  private record Measure(HashInterval first, Size firstSize, RangeCounters parent) {}

  public Splitter(Catalog catalog, ItemReader reader, GroupCommitter committer) {
    this.catalog = catalog;
    this.reader = reader;
    this.committer = committer;
  }

  /**
   * Splits a range and returns its children.
   *
   * @param at where to cut; null for the median of the data, or the middle if there is too little
   */
  public List<KeyRange> split(Container container, int rangeId, @Nullable KeyHash at) {
    return container.exclusively(
        () -> {
          KeyRange range =
              container.layout().ranges().find(rangeId).orElseThrow(() -> noSuchRange(rangeId));
          KeyHash cut =
              at != null ? container.key().scheme().asBound(at) : medianOrMiddle(container, range);
          return splitAt(container, range, cut);
        });
  }

  /** Splits a range at the median of its data, unless all of that has one hash. */
  boolean splitIfDivisible(Container container, KeyRange range) {
    Optional<KeyHash> median = median(container, range);
    median.ifPresent(cut -> splitAt(container, range, cut));
    return median.isPresent();
  }

  private static RequestException noSuchRange(int rangeId) {
    return Failure.NOT_FOUND.because("The container has no physical partition %d.", rangeId);
  }

  private KeyHash medianOrMiddle(Container container, KeyRange range) {
    HashScheme scheme = container.key().scheme();
    return median(container, range)
        .or(() -> scheme.between(range.interval().min(), range.interval().max()))
        .orElseThrow(
            () -> Failure.BAD_REQUEST.because("Range %d is too narrow to split.", range.id()));
  }

  private Optional<KeyHash> median(Container container, KeyRange range) {
    try (ContainerView view = reader.view(container);
        Cursor sizes = view.scanByHash(StoreKeys.Table.SIZES, range.interval())) {
      var finder = new MedianFinder(container.key().scheme(), view.counters(range).size().bytes());
      boolean searching = true;
      while (searching && sizes.next()) {
        ByteBuffer address = ByteBuffer.wrap(sizes.key()).position(StoreKeys.PREFIX_BYTES);
        long bytes = Size.decode(sizes.value()).bytes();
        searching = finder.offer(PartitionAddress.readHash(address), bytes);
      }
      return finder.median();
    }
  }

  private List<KeyRange> splitAt(Container container, KeyRange range, KeyHash cut) {
    container.layout().ranges().checkCanSplit(range, cut);
    Partition parent = container.layout().ownerOf(range);
    Measure measure = measure(container, range, new HashInterval(range.interval().min(), cut));
    for (int round = 0; round < MAX_CATCH_UPS && isFarBehind(measure, parent); round++) {
      measure = catchUp(container, range, measure);
    }
    Draft draft = committer.draft();
    try (var pause = new WritePause(draft)) {
      pause.hold(container, List.of(parent));
      committer.drain();
      return commit(container, range, catchUp(container, range, measure), draft);
    }
  }

  private static boolean isFarBehind(Measure measure, Partition parent) {
    return parent.counters().lsn() - measure.parent().lsn() > CLOSE_ENOUGH;
  }

  private Measure measure(Container container, KeyRange range, HashInterval first) {
    try (ContainerView view = reader.view(container);
        Cursor sizes = view.scanByHash(StoreKeys.Table.SIZES, first)) {
      Size size = Size.ZERO;
      while (sizes.next()) {
        size = size.plus(Size.decode(sizes.value()));
      }
      return new Measure(first, size, view.counters(range));
    }
  }

  private Measure catchUp(Container container, KeyRange range, Measure measure) {
    try (ContainerView view = reader.view(container);
        ChangeCursor changes = view.changes(range, measure.first(), measure.parent().lsn())) {
      Size size = measure.firstSize();
      for (LogEntry entry = changes.next(); entry != null; entry = changes.next()) {
        size = size.plus(entry.effect());
      }
      return new Measure(measure.first(), size, view.counters(range));
    }
  }

  private List<KeyRange> commit(Container container, KeyRange range, Measure measure, Draft draft) {
    RangeCounters parent = measure.parent();
    RangeMap next = container.layout().ranges().split(range, measure.first().max(), parent.lsn());
    List<KeyRange> children = next.overlapping(range.interval());
    List<Size> sizes = List.of(measure.firstSize(), parent.size().minus(measure.firstSize()));
    for (int i = 0; i < children.size(); i++) {
      byte[] key = RangeCounters.storeKey(container.serial(), children.get(i).id());
      draft.put(key, parent.withSize(sizes.get(i)).encode());
    }
    catalog.update(container, container.state().withRanges(next), draft);
    return children;
  }
}
