package io.orrery.diagnose.logs;

/** A cell that spoils its row. */
final class UnreadableCell extends RuntimeException {
  private static final int SHOWN_CHARS = 60;

  UnreadableCell(String cell, String fault) {
    super(quoted(cell) + " " + fault, null, false, false);
  }

  static String quoted(String cell) {
    return "'"
        + (cell.length() > SHOWN_CHARS ? cell.substring(0, SHOWN_CHARS) + "..." : cell)
        + "'";
  }
}
