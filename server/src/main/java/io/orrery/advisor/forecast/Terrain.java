package io.orrery.advisor.forecast;

import io.orrery.partition.HashInterval;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyHash;
import io.orrery.partition.RangeMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A placement on one layout: which physical partitions each spot falls on. */
final class Terrain {
  private static final double[] WHOLE = {1};

  private final RangeMap ranges;
  private final HashScheme scheme;
  private final List<Landing> landings;

  private record Landing(int[] partitions, double[] shares) {}

  Terrain(Placement placement, RangeMap ranges) {
    this.ranges = ranges;
    this.scheme = placement.keying().definition().scheme();
    this.landings =
        placement.spots().stream()
            .map(spot -> spot.smeared() ? smear(spot) : points(spot))
            .toList();
  }

  private Landing points(Placement.Spot spot) {
    if (spot.hashes().size() == 1) {
      return new Landing(new int[] {ranges.indexOf(spot.hashes().get(0))}, WHOLE);
    }
    double[] shares = new double[spot.hashes().size()];
    Arrays.fill(shares, 1.0 / shares.length);
    return new Landing(spot.hashes().stream().mapToInt(ranges::indexOf).toArray(), shares);
  }

  private Landing smear(Placement.Spot spot) {
    HashInterval interval = HashInterval.prefix(spot.hashes().get(0));
    int first = ranges.indexOf(interval.min());
    double[] shares = new double[ranges.overlapping(interval).size()];
    double from = 0;
    for (int index = 0; index < shares.length; index++) {
      double to =
          index == shares.length - 1
              ? 1
              : fractionUnder(spot.depth(), ranges.ranges().get(first + index).interval().max());
      shares[index] = to - from;
      from = to;
    }
    return new Landing(IntStream.range(first, first + shares.length).toArray(), shares);
  }

  /** How far a bound lies through the prefix that its first levels make. */
  private double fractionUnder(int depth, KeyHash bound) {
    byte[] bytes = bound.bytes();
    return scheme.fraction(
        KeyHash.wrap(Arrays.copyOfRange(bytes, depth * HashScheme.LEVEL_BYTES, bytes.length)));
  }

  RangeMap ranges() {
    return ranges;
  }

  int size() {
    return ranges.size();
  }

  /** Adds an amount at a spot to the totals of the physical partitions. */
  void pour(int spot, double amount, double[] totals) {
    Landing landing = landings.get(spot);
    for (int index = 0; index < landing.partitions().length; index++) {
      totals[landing.partitions()[index]] += amount * landing.shares()[index];
    }
  }

  /** Amounts by spot, as totals by physical partition. */
  double[] totals(double[] bySpot) {
    double[] totals = new double[size()];
    for (int spot = 0; spot < bySpot.length; spot++) {
      pour(spot, bySpot[spot], totals);
    }
    return totals;
  }

  /** The positions of the physical partitions that these parts of the hash space touch. */
  int[] touching(List<HashInterval> intervals) {
    var touched = new BitSet();
    for (HashInterval interval : intervals) {
      int first = ranges.indexOf(interval.min());
      touched.set(first, first + ranges.overlapping(interval).size());
    }
    return touched.stream().toArray();
  }
}
