package io.orrery.partition;

import io.orrery.model.Failure;
import io.orrery.model.Limits;

/**
 * What a container costs in one region, in any currency.
 *
 * @param hourlyPer100Ru the price of 100 RU/s of manual throughput for an hour
 * @param monthlyPerGb the price of storing a gigabyte for a month
 */
public record Prices(double hourlyPer100Ru, double monthlyPerGb) {
  /** Azure's list prices in US dollars, for one write region. */
  public static final Prices LIST = new Prices(0.008, 0.25);

  private static final double HOURS_A_MONTH = 730;
  private static final double AUTOSCALE_PREMIUM = 1.5;

  public Prices {
    if (!(hourlyPer100Ru >= 0
        && monthlyPerGb >= 0
        && Double.isFinite(hourlyPer100Ru + monthlyPerGb))) {
      throw Failure.BAD_REQUEST.because("A price must be a number, and cannot be negative.");
    }
  }

  /** A month of these RU/s; for autoscale, of scaling to them in every hour. */
  public double monthly(Throughput.Mode mode, double ru) {
    double premium = mode == Throughput.Mode.AUTOSCALE ? AUTOSCALE_PREMIUM : 1;
    return ru / 100 * hourlyPer100Ru * HOURS_A_MONTH * premium;
  }

  public double monthlyStorage(double bytes) {
    return bytes / Limits.GIGABYTE * monthlyPerGb;
  }
}
