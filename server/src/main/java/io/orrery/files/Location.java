package io.orrery.files;

/** A line, counted from 1, of a file as the user named it. */
public record Location(String file, long line) {

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
