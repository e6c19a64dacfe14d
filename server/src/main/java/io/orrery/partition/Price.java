package io.orrery.partition;

/**
 * What provisioned throughput costs in one region. Storage costs the same under any key, so it is
 * left out.
 *
 * @param dollarsPerHundredRuHour the manual rate; autoscale costs half as much again
 */
public record Price(double dollarsPerHundredRuHour) {
  /** Azure's list price in its cheapest regions. */
  public static final Price LIST = new Price(0.008);

  /** Autoscale never bills less than this share of its maximum. */
  public static final double AUTOSCALE_FLOOR = 0.1;

  private static final double AUTOSCALE_FACTOR = 1.5;
  private static final int HOURS_PER_MONTH = 730;

  /**
   * Dollars a month.
   *
   * @param billedRu the provisioned RU/s or, for autoscale, the mean of each hour's peak
   */
  public double monthly(Throughput.Mode mode, double billedRu) {
    double factor = mode == Throughput.Mode.AUTOSCALE ? AUTOSCALE_FACTOR : 1;
    return billedRu / 100 * dollarsPerHundredRuHour * factor * HOURS_PER_MONTH;
  }
}
