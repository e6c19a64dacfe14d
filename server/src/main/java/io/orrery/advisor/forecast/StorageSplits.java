package io.orrery.advisor.forecast;

import io.orrery.model.Limits;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.MedianFinder;
import io.orrery.partition.RangeMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Splits a layout as the engine would while the data was loaded: past 50 GB, at the median. */
final class StorageSplits {
  private static final int POINTS_PER_PARTITION = 50;

  private final Placement placement;
  private final double[] bytesBySpot;
  private final double totalBytes;
  private final HashScheme scheme;
  private final List<Point> points = new ArrayList<>();

  private record Point(KeyHash hash, long bytes) {}

  private record Piece(KeyRange range, List<Point> points, long bytes) {
    Piece(KeyRange range, List<Point> points) {
      this(range, points, points.stream().mapToLong(Point::bytes).sum());
    }
  }

  StorageSplits(Placement placement, double[] bytesBySpot) {
    this.placement = placement;
    this.bytesBySpot = bytesBySpot;
    this.totalBytes = Arrays.stream(bytesBySpot).sum();
    this.scheme = placement.keying().definition().scheme();
  }

  private List<Point> points() {
    if (points.isEmpty()) {
      IntStream.range(0, bytesBySpot.length).forEach(this::addPoints);
      points.sort(Comparator.comparing(Point::hash));
    }
    return points;
  }

  /** Unseen keys are stood in for by evenly spaced ones. */
  private void addPoints(int index) {
    Placement.Spot spot = placement.spots().get(index);
    double bytes = bytesBySpot[index];
    if (!spot.smeared()) {
      spot.hashes()
          .forEach(hash -> points.add(new Point(hash, (long) (bytes / spot.hashes().size()))));
      return;
    }
    double partitions =
        Math.min(RangeMap.MAX_RANGES, totalBytes / Limits.PHYSICAL_PARTITION_BYTES + 40);
    int count = (int) Math.ceil(bytes / totalBytes * partitions * POINTS_PER_PARTITION);
    byte[] prefix = spot.hashes().get(0).bytes();
    for (int point = 0; point < count; point++) {
      byte[] rest = scheme.boundary(2 * point + 1, 2 * count).bytes();
      byte[] hash = ByteBuffer.allocate(prefix.length + rest.length).put(prefix).put(rest).array();
      points.add(new Point(KeyHash.wrap(hash), (long) (bytes / count)));
    }
  }

  RangeMap after(RangeMap initial) {
    return totalBytes > Limits.PHYSICAL_PARTITION_BYTES ? split(initial, 1) : initial;
  }

  /** The layout of a container that is loaded on one partition, and then given more throughput. */
  RangeMap raisedTo(int count) {
    return split(RangeMap.equalRanges(scheme, 1), count);
  }

  /** Splits the fullest range until there are enough and none is overfull. */
  private RangeMap split(RangeMap initial, int least) {
    RangeMap ranges = initial;
    var pieces = new PriorityQueue<Piece>(Comparator.comparingLong(piece -> -piece.bytes()));
    pieces.addAll(divide(points(), initial));
    while (!pieces.isEmpty() && ranges.size() < RangeMap.MAX_RANGES) {
      Piece piece = pieces.remove();
      boolean due = piece.bytes() > Limits.PHYSICAL_PARTITION_BYTES || ranges.size() < least;
      Optional<KeyHash> cut = due ? median(piece) : Optional.empty();
      if (cut.isPresent()) {
        ranges = ranges.split(piece.range(), cut.get(), 0);
        pieces.addAll(divide(piece.points(), ranges));
      }
    }
    return ranges;
  }

  private static List<Piece> divide(List<Point> sorted, RangeMap ranges) {
    List<Piece> pieces = new ArrayList<>();
    int end;
    for (int start = 0; start < sorted.size(); start = end) {
      KeyRange range = ranges.rangeOf(sorted.get(start).hash());
      // No point equals the bound by this order, so the search gives the place of the first beyond
      // it.
      var bound = new Point(range.interval().max(), 0);
      end =
          -1
              - Collections.binarySearch(
                  sorted, bound, (point, limit) -> point.hash().isBefore(limit.hash()) ? -1 : 1);
      pieces.add(new Piece(range, sorted.subList(start, end)));
    }
    return pieces;
  }

  private Optional<KeyHash> median(Piece piece) {
    var finder = new MedianFinder(scheme, piece.bytes());
    for (Point point : piece.points()) {
      if (!finder.offer(point.hash(), point.bytes())) {
        break;
      }
    }
    return finder.median();
  }
}
