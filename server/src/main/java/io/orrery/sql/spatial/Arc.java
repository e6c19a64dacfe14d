package io.orrery.sql.spatial;

import com.google.common.geometry.S2;
import com.google.common.geometry.S2EdgeUtil;
import com.google.common.geometry.S2Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The shorter way between two points of the sphere. A single point is an arc of no length. */
record Arc(S2Point from, S2Point to) {
  /** Points this many radians apart, some six micrometres, are the same. */
  static final double TOLERANCE = 1e-12;

  static Arc edge(S2Point from, S2Point to) {
    if (from.getDistance(to.neg()) <= TOLERANCE) {
      throw new InvalidShapeException("An edge cannot join two opposite points of the Earth.");
    }
    return new Arc(from, to);
  }

  boolean isPoint() {
    return from.equalsPoint(to);
  }

  S2Point nearestTo(S2Point point) {
    return isPoint() ? from : S2EdgeUtil.getClosestPoint(point, from, to);
  }

  boolean touches(S2Point point) {
    return nearestTo(point).getDistance2(point) <= TOLERANCE * TOLERANCE;
  }

  boolean crosses(Arc other) {
    return !isPoint()
        && !other.isPoint()
        && S2EdgeUtil.robustCrossing(from, to, other.from, other.to) > 0;
  }

  private S2Point middle() {
    return from.add(to).normalize();
  }

  /** A point to its left, only just too far away to touch it. */
  S2Point besideMiddle() {
    S2Point left = S2.robustCrossProd(from, to).normalize();
    return middle().add(left.mul(4 * TOLERANCE)).normalize();
  }

  /** Its ends, and a point from each of the pieces into which other arcs cut it. */
  List<S2Point> samples(List<Arc> cutters) {
    if (isPoint()) {
      return List.of(from);
    }
    List<S2Point> cuts = new ArrayList<>(List.of(from, to));
    for (Arc cutter : cutters) {
      if (crosses(cutter)) {
        cuts.add(S2EdgeUtil.getIntersection(from, to, cutter.from, cutter.to));
      }
      Stream.of(cutter.from, cutter.to).filter(this::touches).forEach(cuts::add);
    }
    cuts.sort(Comparator.comparingDouble(from::getDistance2));
    List<S2Point> samples = new ArrayList<>(List.of(from, to));
    for (int i = 1; i < cuts.size(); i++) {
      samples.add(new Arc(cuts.get(i - 1), cuts.get(i)).middle());
    }
    return samples;
  }
}
