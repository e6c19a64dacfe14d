package io.orrery.sql.spatial;

import com.google.common.geometry.S2LatLng;
import com.google.common.geometry.S2Loop;
import com.google.common.geometry.S2Point;
import com.google.common.geometry.S2Polygon;
import java.util.ArrayList;
import java.util.List;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicMask;
import net.sf.geographiclib.PolygonArea;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;

/**
 * Puts longitudes and latitudes on a sphere, where shapes are related, and measures them on the WGS
 * 84 ellipsoid. The sphere's great circles are the ellipsoid's great ellipses.
 */
final class Earth {
  private static final double MAX_LATITUDE = 90;
  private static final double MAX_LONGITUDE = 180;

  private Earth() {}

  static List<S2Point> points(Coordinate[] positions) {
    List<S2Point> points = new ArrayList<>();
    for (Coordinate position : CoordinateArrays.removeRepeatedPoints(positions)) {
      if (Math.abs(position.y) > MAX_LATITUDE) {
        throw new InvalidShapeException("Latitude values must be between -90 and 90 degrees.");
      }
      if (Math.abs(position.x) > MAX_LONGITUDE) {
        throw new InvalidShapeException("Longitude values must be between -180 and 180 degrees.");
      }
      points.add(S2LatLng.fromDegrees(position.y, position.x).toPoint());
    }
    return points;
  }

  /** The inside of a polygon is to the left of its outer ring. A hole may go either way round. */
  static S2Polygon region(Polygon polygon) {
    List<S2Loop> loops = new ArrayList<>(List.of(loop(polygon.getExteriorRing())));
    for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
      S2Loop hole = loop(polygon.getInteriorRingN(i));
      hole.normalize();
      if (!loops.get(0).contains(hole)) {
        throw new InvalidShapeException("A hole of a polygon must lie inside its outer ring.");
      }
      hole.invert();
      loops.add(hole);
    }
    var region = new S2Polygon();
    region.initOriented(loops);
    if (loops.size() > 1 && !region.isValid()) {
      throw new InvalidShapeException("The rings of a polygon must not cross each other.");
    }
    return region;
  }

  private static S2Loop loop(LineString ring) {
    List<S2Point> points = points(ring.getCoordinates());
    if (points.size() < 4 || !S2Loop.isValid(points.subList(1, points.size()))) {
      throw new InvalidShapeException(
          "A ring of a polygon must have three different positions, and must not cross itself.");
    }
    return new S2Loop(points.subList(1, points.size()));
  }

  static double metresBetween(S2Point from, S2Point to) {
    var start = new S2LatLng(from);
    var end = new S2LatLng(to);
    return Geodesic.WGS84.Inverse(
            start.latDegrees(),
            start.lngDegrees(),
            end.latDegrees(),
            end.lngDegrees(),
            GeodesicMask.DISTANCE)
        .s12;
  }

  static double squareMetresOf(Polygon polygon) {
    double area = measure(polygon.getExteriorRing()).Compute(false, false).area;
    for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
      area -= Math.abs(measure(polygon.getInteriorRingN(i)).Compute(false, true).area);
    }
    return area;
  }

  private static PolygonArea measure(LineString ring) {
    var area = new PolygonArea(Geodesic.WGS84, false);
    for (Coordinate position : ring.getCoordinates()) {
      area.AddPoint(position.y, position.x);
    }
    return area;
  }
}
