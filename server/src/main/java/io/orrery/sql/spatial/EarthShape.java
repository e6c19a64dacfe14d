package io.orrery.sql.spatial;

import com.google.common.geometry.S2Loop;
import com.google.common.geometry.S2Point;
import com.google.common.geometry.S2Polygon;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.Polygon;

/** A shape on the Earth, measured in metres. */
final class EarthShape implements Shape {
  private final List<S2Point> vertices = new ArrayList<>();

  /** Its points, its lines and the boundaries of its polygons. */
  private final List<Arc> arcs = new ArrayList<>();

  private final List<Polygon> polygons = new ArrayList<>();
  private final List<S2Polygon> regions = new ArrayList<>();

  EarthShape(Geometry geometry) {
    add(geometry);
  }

  private void add(Geometry geometry) {
    if (geometry instanceof GeometryCollection) {
      for (int i = 0; i < geometry.getNumGeometries(); i++) {
        add(geometry.getGeometryN(i));
      }
    } else if (geometry instanceof Polygon polygon) {
      polygons.add(polygon);
      regions.add(Earth.region(polygon));
      add(polygon.getBoundary());
    } else {
      List<S2Point> path = Earth.points(geometry.getCoordinates());
      vertices.addAll(path);
      for (int i = path.size() == 1 ? 0 : 1; i < path.size(); i++) {
        arcs.add(Arc.edge(path.get(Math.max(0, i - 1)), path.get(i)));
      }
    }
  }

  @Override
  public int size() {
    return vertices.size();
  }

  @Override
  public double area() {
    return polygons.stream().mapToDouble(Earth::squareMetresOf).sum();
  }

  @Override
  public double distanceTo(Shape other) {
    Arc gap = gapTo((EarthShape) other);
    return gap == null ? 0 : Earth.metresBetween(gap.from(), gap.to());
  }

  @Override
  public boolean intersects(Shape other) {
    return gapTo((EarthShape) other) == null;
  }

  /** The shortest way between the two, or null if they meet. */
  private @Nullable Arc gapTo(EarthShape other) {
    if (vertices.stream().anyMatch(other::encloses)
        || other.vertices.stream().anyMatch(this::encloses)
        || arcs.stream().anyMatch(arc -> other.arcs.stream().anyMatch(arc::crosses))) {
      return null;
    }
    Arc gap = shorter(fromVerticesTo(other), other.fromVerticesTo(this));
    return gap.from().getDistance(gap.to()) <= Arc.TOLERANCE ? null : gap;
  }

  private Arc fromVerticesTo(EarthShape other) {
    var shortest = new Arc(vertices.get(0), other.vertices.get(0));
    for (S2Point vertex : vertices) {
      for (Arc arc : other.arcs) {
        shortest = shorter(shortest, new Arc(vertex, arc.nearestTo(vertex)));
      }
    }
    return shortest;
  }

  private static Arc shorter(Arc first, Arc second) {
    return first.from().getDistance2(first.to()) <= second.from().getDistance2(second.to())
        ? first
        : second;
  }

  @Override
  public boolean isWithin(Shape other) {
    var outer = (EarthShape) other;
    return arcs.stream().allMatch(arc -> arc.samples(outer.arcs).stream().allMatch(outer::covers))
        && !isCutBy(outer)
        && regions.stream().map(EarthShape::pointInside).allMatch(outer::covers);
  }

  private boolean encloses(S2Point point) {
    return regions.stream().anyMatch(region -> region.contains(point));
  }

  private boolean covers(S2Point point) {
    return encloses(point) || touches(point);
  }

  private boolean touches(S2Point point) {
    return arcs.stream().anyMatch(arc -> arc.touches(point));
  }

  /** Whether another's boundary passes through the inside of this one's polygons. */
  private boolean isCutBy(EarthShape other) {
    return !regions.isEmpty()
        && other.arcs.stream()
            .flatMap(arc -> arc.samples(arcs).stream())
            .anyMatch(point -> encloses(point) && !touches(point));
  }

  /** A point just to the left of a polygon's first edge. */
  private static S2Point pointInside(S2Polygon region) {
    S2Loop ring = region.loop(0);
    return new Arc(ring.orientedVertex(0), ring.orientedVertex(1)).besideMiddle();
  }
}
