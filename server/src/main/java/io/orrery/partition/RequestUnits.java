package io.orrery.partition;

/**
 * What each operation costs. A charge follows the work that Azure would do, not Orrery's, so it is
 * the same on every run. Sizes are those of items as stored, system properties included. The
 * evidence for each constant is in docs/request-units.md.
 */
public final class RequestUnits {
  public static final double FAILED_READ = 1;
  public static final double NOT_MODIFIED = 1;
  public static final double FAILED_WRITE = 1.24;
  public static final double THROTTLED = 0.38;
  public static final double PROCEDURE = 2.5;

  public static final double METADATA_READ = 2;
  public static final double CONTAINER_METADATA = 1;
  public static final double METADATA_WRITE = 4.95;
  public static final double METADATA_REPLACE = 9.9;

  private static final double READ_UNIT = 1.0 / 21;
  private static final double WRITE_UNIT = 4.0 / 21;

  /** Units by size step: up to 1 KB, 2 KB, 4 KB and so on to 2 MB. */
  private static final double[] READ_STEPS = {
    21, 22, 24, 28, 35, 46, 100, 209, 426, 860, 3064, 6128
  };

  private static final double[] WRITE_STEPS = {
    26, 33, 35, 37, 50, 59, 119, 253, 516, 969, 3281.25, 6562.5
  };

  private static final double KILOBYTE = 1024;

  private RequestUnits() {}

  public static double read(int itemBytes) {
    return READ_UNIT * READ_STEPS[step(itemBytes)];
  }

  /** A create or a delete. */
  public static double write(int itemBytes, int indexTerms) {
    return WRITE_UNIT * (WRITE_STEPS[step(itemBytes)] + indexTerms);
  }

  public static double replace(int oldBytes, int newBytes, int changedTerms) {
    return write(oldBytes, 0) + write(newBytes, changedTerms);
  }

  /** What a patch costs on top of the replace that it amounts to. */
  public static double patchSurcharge(int operations) {
    return WRITE_UNIT * 2 * operations;
  }

  /** One page of a query on one physical partition. */
  public static double query(
      int indexProbes, long loadedBytes, long returnedBytes, boolean callsUserFunction) {
    double visit = 2.25;
    double index = indexProbes == 0 ? 0 : 0.43 + 0.12 * indexProbes;
    double data = 0.0104 * loadedBytes / KILOBYTE + 0.03 * returnedBytes / KILOBYTE;
    return visit + index + data + (callsUserFunction ? 0.45 : 0);
  }

  /** One page of a read feed or change feed, given what its items would cost to read one by one. */
  public static double feedPage(double pointReads) {
    return Math.max(1, pointReads);
  }

  /** A charge as responses show it. */
  public static double round(double charge) {
    return Math.round(charge * 100) / 100.0;
  }

  private static int step(int bytes) {
    int wholeKilobytesBelow = Math.max(0, bytes - 1) >>> 10;
    int step = Integer.SIZE - Integer.numberOfLeadingZeros(wholeKilobytesBelow);
    return Math.min(step, READ_STEPS.length - 1);
  }
}
