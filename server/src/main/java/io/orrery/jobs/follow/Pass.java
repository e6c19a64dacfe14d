package io.orrery.jobs.follow;

import io.orrery.engine.Engine;
import io.orrery.engine.feed.FeedPosition;
import io.orrery.engine.feed.FeedPosition.Piece;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ChangeCursor;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.partition.HashInterval;
import io.orrery.partition.RequestUnits;
import io.orrery.store.Cursor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Brings a destination up to one view of its source. Each pass is run once. */
public final class Pass {
  private static final int STEP_ITEMS = 2000;
  private static final int STEP_BYTES = 4 << 20;
  private static final long STEP_NANOS = Duration.ofMillis(200).toNanos();

  private final Engine engine;
  private final ContainerView source;
  private final Destination destination;
  private final Meter sourceMeter;
  private final Pace pace;
  private final Consumer<FeedPosition> reached;

  /** How far the log has been handed to the destination, in whole transactions. */
  private final List<Piece> pieces = new ArrayList<>();

  private boolean madeRoom;
  private int stepItems;
  private long stepBytes;
  private long stepStart = System.nanoTime();

  /**
   * Makes a pass.
   *
   * @param reached is told each position up to which the destination is durable
   */
  public Pass(
      Engine engine,
      ContainerView source,
      Destination destination,
      Meter sourceMeter,
      Pace pace,
      Consumer<FeedPosition> reached) {
    this.engine = engine;
    this.source = source;
    this.destination = destination;
    this.sourceMeter = sourceMeter;
    this.pace = pace;
    this.reached = reached;
  }

  /** The parts of a view's log that have changes after a position. */
  public static List<Piece> behind(ContainerView view, FeedPosition position) {
    return position.pieces(view.layout().ranges(), HashInterval.ALL).stream()
        .filter(piece -> piece.lsn() < view.counters(piece.range()).lsn())
        .toList();
  }

  public void run(FeedPosition from) {
    pieces.addAll(from.pieces(source.layout().ranges(), HashInterval.ALL));
    try {
      if (!pieces.stream().allMatch(this::isRetained)) {
        removeDeleted();
      }
      for (int i = 0; i < pieces.size(); i++) {
        follow(i);
      }
    } catch (JobFault | Pace.Stopped early) {
      endStep();
      throw early;
    }
    endStep();
  }

  private boolean isRetained(Piece piece) {
    return source.retains(piece.range(), piece.interval(), piece.lsn());
  }

  /** Retention keeps each live item's newest entry, so deletes are all that the log can lack. */
  private void removeDeleted() {
    try (Cursor placements = destination.ledger().placements(source.snapshot())) {
      while (placements.next()) {
        long number = Ledger.numberIn(placements.key());
        if (sourceAddress(number).isEmpty()) {
          destination.remove(number);
        }
        advance(0);
      }
    }
  }

  private void follow(int place) {
    Piece piece = pieces.get(place);
    long newest = source.counters(piece.range()).lsn();
    if (piece.lsn() >= newest) {
      return;
    }
    Target target = Target.of(source.container(), source.layout().ownerOf(piece.range()));
    try (ChangeCursor log = source.changes(piece.range(), piece.interval(), piece.lsn())) {
      for (LogEntry entry = log.next(); entry != null; entry = log.next()) {
        pieces.set(place, piece.at(entry.position().lsn() - 1));
        advance(apply(entry, target));
      }
    }
    pieces.set(place, piece.at(newest));
  }

  /** Applies a change unless a later one supersedes it, and returns the bytes that it moved. */
  private int apply(LogEntry entry, Target target) {
    boolean removes = entry.kind().removesItem();
    StoredItem item = removes ? null : source.stored(entry.address()).orElse(null);
    if (!removes && (item == null || !item.position().equals(entry.position()))) {
      return 0;
    }
    int bytes = item == null ? -entry.growth() : item.size();
    pace.whenAdmitted(() -> sourceMeter.admit(target));
    sourceMeter.chargeRead(target, RequestUnits.read(bytes));
    if (item == null) {
      destination.remove(entry.number());
    } else {
      place(item, entry.address());
    }
    return bytes;
  }

  private void place(StoredItem item, ItemAddress address) {
    try {
      destination.place(item);
    } catch (RequestException refusal) {
      boolean inTheWay =
          refusal.failure() == Failure.CONFLICT
              || refusal.failure() == Failure.LOGICAL_PARTITION_FULL;
      if (!inTheWay || madeRoom) {
        throw fault(item, address, refusal);
      }
      makeRoom();
      place(item, address);
    }
  }

  /**
   * Removes every copy that the rest of this pass would change. What is in an item's way may be an
   * old version of one whose turn has not come; whatever is in the way after this is live.
   */
  private void makeRoom() {
    madeRoom = true;
    for (Piece piece : pieces) {
      try (ChangeCursor log = source.changes(piece.range(), piece.interval(), piece.lsn())) {
        for (LogEntry entry = log.next(); entry != null; entry = log.next()) {
          if (entry.kind() != LogEntry.Kind.CREATE && hasStaleCopy(entry)) {
            destination.remove(entry.number());
          }
          advance(Math.abs(entry.growth()));
        }
      }
    }
  }

  private boolean hasStaleCopy(LogEntry entry) {
    Placement placement = destination.placement(entry.number());
    return placement != null && source.stored(entry.address()).filter(placement::isOf).isEmpty();
  }

  private JobFault fault(StoredItem item, ItemAddress address, RequestException refusal) {
    if (refusal.failure() == Failure.CONFLICT) {
      ItemAddress wanted = destination.addressOf(destination.copyOf(item));
      Optional<ItemAddress> rival = sourceOf(wanted, item.number());
      if (rival.isPresent()) {
        return new JobFault(
            "The items %s and %s would both be %s in %s. Change or delete one of them and resume"
                + " the job, or cancel it and choose another key.",
            describe(rival.get()), describe(address), describe(wanted), destination);
      }
    }
    return new JobFault(
        "The item %s cannot be written to %s. %s",
        describe(address), destination, refusal.getMessage());
  }

  /** The other source item that went to an address. This scans, but only as the job stops. */
  private Optional<ItemAddress> sourceOf(ItemAddress copy, long exceptNumber) {
    endStep();
    try (Cursor placements = destination.ledger().placements(engine.store())) {
      while (placements.next()) {
        long number = Ledger.numberIn(placements.key());
        if (number != exceptNumber && Placement.decode(placements.value()).address().equals(copy)) {
          return sourceAddress(number);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<ItemAddress> sourceAddress(long number) {
    byte[] key = StoreKeys.Table.ORDER.key(source.container().serial(), number);
    return Optional.ofNullable(source.snapshot().get(key)).map(ItemAddress::wrap);
  }

  static String describe(ItemAddress address) {
    return "'" + address.id() + "' under " + address.key().value();
  }

  /**
   * Ends the step if it is long enough. That bounds both memory and the work that a crash undoes.
   */
  private void advance(int bytes) {
    pace.checkNotStopped();
    stepItems++;
    stepBytes += bytes;
    if (stepItems >= STEP_ITEMS
        || stepBytes >= STEP_BYTES
        || System.nanoTime() - stepStart >= STEP_NANOS) {
      source.container().checkNotDeleted();
      endStep();
    }
  }

  private void endStep() {
    destination.settle();
    reached.accept(FeedPosition.of(pieces));
    stepItems = 0;
    stepBytes = 0;
    stepStart = System.nanoTime();
  }
}
