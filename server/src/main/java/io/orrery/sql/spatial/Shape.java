package io.orrery.sql.spatial;

import io.orrery.model.JsonValue;

/** A valid shape, which includes its boundary. It can be related only to one of its own kind. */
public sealed interface Shape permits PlaneShape, EarthShape {
  /**
   * Reads GeoJSON.
   *
   * @param planar whether positions are x and y, and not longitude and latitude
   * @throws InvalidShapeException if it is not a valid shape
   */
  static Shape read(JsonValue json, boolean planar) {
    return planar ? PlaneShape.of(GeoJson.read(json)) : new EarthShape(GeoJson.read(json));
  }

  /** How many positions it has. */
  int size();

  double area();

  /** The distance between the nearest points of the two. */
  double distanceTo(Shape other);

  boolean intersects(Shape other);

  boolean isWithin(Shape other);
}
