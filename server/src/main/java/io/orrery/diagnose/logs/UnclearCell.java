package io.orrery.diagnose.logs;

/** A cell that spoils the whole diagnosis, since a guess at its meaning would. */
final class UnclearCell extends RuntimeException {
  UnclearCell(String cell, String doubt) {
    super(UnreadableCell.quoted(cell) + " " + doubt, null, false, false);
  }
}
