package io.orrery.sql.spatial;

import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/** A shape on a plane, measured in the units of its coordinates. */
record PlaneShape(Geometry geometry) implements Shape {
  static PlaneShape of(Geometry geometry) {
    TopologyValidationError error = new IsValidOp(geometry).getValidationError();
    if (error != null) {
      throw new InvalidShapeException(error.getMessage() + ".");
    }
    return new PlaneShape(geometry);
  }

  @Override
  public int size() {
    return geometry.getNumPoints();
  }

  @Override
  public double area() {
    return geometry.getArea();
  }

  @Override
  public double distanceTo(Shape other) {
    return geometry.distance(((PlaneShape) other).geometry);
  }

  @Override
  public boolean intersects(Shape other) {
    return RelateNG.relate(geometry, ((PlaneShape) other).geometry, RelatePredicate.intersects());
  }

  @Override
  public boolean isWithin(Shape other) {
    return RelateNG.relate(geometry, ((PlaneShape) other).geometry, RelatePredicate.coveredBy());
  }
}
