package io.orrery.files;

/** A part of a file that could not be used, and why. */
public record Problem(Location location, String reason) {

  @Override
  public String toString() {
    return location + ": " + reason;
  }
}
