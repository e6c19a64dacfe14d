package io.orrery.sql.spatial;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.util.List;
import java.util.function.Function;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** Reads a GeoJSON geometry, checking its structure but not what its coordinates mean. */
final class GeoJson {
  private static final GeometryFactory FACTORY = new GeometryFactory();

  private GeoJson() {}

  static Geometry read(JsonValue json) {
    JsonValue coordinates = json.get("coordinates");
    return switch (json.get("type") instanceof JsonString type ? type.value() : "") {
      case "Point" -> FACTORY.createPoint(position(coordinates));
      case "LineString" -> line(coordinates);
      case "Polygon" -> polygon(coordinates);
      case "MultiPoint" -> FACTORY.createMultiPointFromCoords(positions(coordinates));
      case "MultiLineString" -> FACTORY.buildGeometry(each(coordinates, GeoJson::line));
      case "MultiPolygon" -> FACTORY.buildGeometry(each(coordinates, GeoJson::polygon));
      case "GeometryCollection" ->
          FACTORY.buildGeometry(each(json.get("geometries"), GeoJson::read));
      default ->
          throw new InvalidShapeException(
              "The value must be a GeoJSON geometry, with a type such as Point, LineString, Polygon"
                  + " or MultiPolygon.");
    };
  }

  private static <T> List<T> each(JsonValue json, Function<JsonValue, T> reader) {
    if (!(json instanceof JsonArray array) || array.size() == 0) {
      throw new InvalidShapeException("The coordinates must be an array that is not empty.");
    }
    return array.elements().stream().map(reader).toList();
  }

  private static Coordinate position(JsonValue json) {
    if (json.get(0) instanceof JsonNumber x
        && json.get(1) instanceof JsonNumber y
        && Double.isFinite(x.value())
        && Double.isFinite(y.value())) {
      return new Coordinate(x.value(), y.value());
    }
    throw new InvalidShapeException("A position must be an array of at least two numbers.");
  }

  private static Coordinate[] positions(JsonValue json) {
    return each(json, GeoJson::position).toArray(Coordinate[]::new);
  }

  private static LineString line(JsonValue json) {
    Coordinate[] positions = positions(json);
    if (positions.length < 2) {
      throw new InvalidShapeException("A LineString must have at least two positions.");
    }
    return FACTORY.createLineString(positions);
  }

  private static Polygon polygon(JsonValue json) {
    List<LinearRing> rings = each(json, GeoJson::ring);
    return FACTORY.createPolygon(
        rings.get(0), rings.subList(1, rings.size()).toArray(LinearRing[]::new));
  }

  private static LinearRing ring(JsonValue json) {
    Coordinate[] positions = positions(json);
    if (!CoordinateArrays.isRing(positions)) {
      throw new InvalidShapeException(
          "Each ring of a polygon must have at least four positions, and the same start and end"
              + " points.");
    }
    return FACTORY.createLinearRing(positions);
  }
}
