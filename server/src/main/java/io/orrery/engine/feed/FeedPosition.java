package io.orrery.engine.feed;

import io.orrery.model.Failure;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.RangeMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How far a reader of changes has got: a log sequence number for each interval of hashes. It names
 * no range, so it survives splits and merges.
 *
 * <p>As text it is the first interval's number, then for each further one a comma, the hash at
 * which it begins, a colon and its number. A reader of a single range so has the plain number that
 * SDKs expect.
 */
public final class FeedPosition {
  public static final FeedPosition START = new FeedPosition(new TreeMap<>(Map.of(KeyHash.MIN, 0L)));

  private static final Pattern STEP = Pattern.compile("(?:((?:[0-9A-F]{2})++):)?([0-9]{1,18})");

  /** The number that holds from each hash up to the next. It always has the lowest hash. */
  private final NavigableMap<KeyHash, Long> lsnFrom;

  /** A part of one live range, whose changes have been read up to and including a number. */
  public record Piece(KeyRange range, HashInterval interval, long lsn) {
    public Piece at(long newLsn) {
      return new Piece(range, interval, newLsn);
    }
  }

  private FeedPosition(NavigableMap<KeyHash, Long> lsnFrom) {
    this.lsnFrom = lsnFrom;
  }

  /** The position made of pieces that follow each other in hash order. */
  public static FeedPosition of(List<Piece> pieces) {
    NavigableMap<KeyHash, Long> steps = new TreeMap<>();
    for (Piece piece : pieces) {
      if (steps.isEmpty()) {
        steps.put(KeyHash.MIN, piece.lsn());
      } else if (steps.lastEntry().getValue() != piece.lsn()) {
        steps.put(piece.interval().min(), piece.lsn());
      }
    }
    return steps.isEmpty() ? START : new FeedPosition(steps);
  }

  public static FeedPosition parse(String text) {
    NavigableMap<KeyHash, Long> steps = new TreeMap<>();
    for (String step : text.split(",", -1)) {
      Matcher parts = STEP.matcher(step);
      if (!parts.matches() || steps.isEmpty() != (parts.group(1) == null)) {
        throw Failure.BAD_REQUEST.because("The token is not one that a change feed gave out.");
      }
      KeyHash from = steps.isEmpty() ? KeyHash.MIN : KeyHash.parse(parts.group(1));
      steps.put(from, Long.parseLong(parts.group(2)));
    }
    return new FeedPosition(steps);
  }

  /** Cuts an interval wherever the range or the number changes. */
  public List<Piece> pieces(RangeMap ranges, HashInterval interval) {
    List<Piece> pieces = new ArrayList<>();
    KeyHash from = interval.min();
    while (from.isBefore(interval.max()) && from.isBefore(KeyHash.MAX)) {
      KeyRange range = ranges.rangeOf(from);
      KeyHash nextStep = Objects.requireNonNullElse(lsnFrom.higherKey(from), KeyHash.MAX);
      KeyHash to = earlier(nextStep, earlier(range.interval().max(), interval.max()));
      long lsn = Objects.requireNonNull(lsnFrom.floorEntry(from)).getValue();
      pieces.add(new Piece(range, new HashInterval(from, to), lsn));
      from = to;
    }
    return pieces;
  }

  private static KeyHash earlier(KeyHash one, KeyHash other) {
    return one.isBefore(other) ? one : other;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FeedPosition position && lsnFrom.equals(position.lsnFrom);
  }

  @Override
  public int hashCode() {
    return lsnFrom.hashCode();
  }

  @Override
  public String toString() {
    return lsnFrom.entrySet().stream()
        .map(
            step ->
                (step.getKey().equals(KeyHash.MIN) ? "" : step.getKey() + ":") + step.getValue())
        .collect(Collectors.joining(","));
  }
}
