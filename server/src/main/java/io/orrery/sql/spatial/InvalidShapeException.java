package io.orrery.sql.spatial;

/** Says why a value is not a valid shape. Queries meet many, so it has no stack trace. */
public final class InvalidShapeException extends RuntimeException {
  InvalidShapeException(String reason) {
    super(reason, null, false, false);
  }
}
