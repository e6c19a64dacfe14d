package io.orrery.advisor.forecast;

import io.orrery.model.Limits;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.MedianFinder;
import io.orrery.partition.RangeMap;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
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

  private record Piece(KeyRange range, List<Point> points) {
    long bytes() {
      return points.stream().mapToLong(Point::bytes).sum();
    }
  }

  StorageSplits(Placement placement, double[] bytesBySpot) {
    this.placement = placement;
    this.bytesBySpot = bytesBySpot;
    this.totalBytes = Arrays.stream(bytesBySpot).sum();
    this.scheme = placement.keying().definition().scheme();
    if (totalBytes > Limits.PHYSICAL_PARTITION_BYTES) {
      IntStream.range(0, bytesBySpot.length).forEach(this::addPoints);
      points.sort(Comparator.comparing(Point::hash));
    }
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
        Math.min(RangeMap.MAX_RANGES, totalBytes / Limits.PHYSICAL_PARTITION_BYTES + 10);
    int count = (int) Math.ceil(bytes / totalBytes * partitions * POINTS_PER_PARTITION);
    byte[] prefix = spot.hashes().get(0).bytes();
    for (int point = 0; point < count; point++) {
      byte[] rest = scheme.boundary(2 * point + 1, 2 * count).bytes();
      byte[] hash = ByteBuffer.allocate(prefix.length + rest.length).put(prefix).put(rest).array();
      points.add(new Point(KeyHash.wrap(hash), (long) (bytes / count)));
    }
  }

  RangeMap after(RangeMap initial) {
    RangeMap ranges = initial;
    Deque<Piece> pieces = new ArrayDeque<>(divide(points, initial));
    while (!pieces.isEmpty() && ranges.size() < RangeMap.MAX_RANGES) {
      Piece piece = pieces.remove();
      Optional<KeyHash> cut =
          piece.bytes() > Limits.PHYSICAL_PARTITION_BYTES ? median(piece) : Optional.empty();
      if (cut.isPresent()) {
        ranges = ranges.split(piece.range(), cut.get(), 0);
        pieces.addAll(divide(piece.points(), ranges));
      }
    }
    return ranges;
  }

  private static List<Piece> divide(List<Point> sorted, RangeMap ranges) {
    Map<Integer, List<Point>> byRange =
        sorted.stream()
            .collect(
                Collectors.groupingBy(
                    point -> ranges.indexOf(point.hash()), TreeMap::new, Collectors.toList()));
    return byRange.entrySet().stream()
        .map(entry -> new Piece(ranges.ranges().get(entry.getKey()), entry.getValue()))
        .toList();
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
