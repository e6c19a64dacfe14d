package io.orrery.partition.report;

import io.orrery.partition.RequestUnits;
import java.util.List;

/**
 * What a physical partition did over some seconds.
 *
 * @param peakRu the most that it spent in one second
 * @param peakShare the greatest share of a second's budget that it spent; an overdraft passes 1
 * @param requests those that it admitted
 * @param throttled those that it answered with 429
 */
public record Use(double ru, double peakRu, double peakShare, long requests, long throttled) {

  public static Use of(List<History.Sample> samples) {
    double ru = 0;
    double peakRu = 0;
    double peakShare = 0;
    long requests = 0;
    long throttled = 0;
    for (History.Sample sample : samples) {
      ru += sample.ru();
      peakRu = Math.max(peakRu, sample.ru());
      peakShare = Math.max(peakShare, sample.ru() / sample.budget());
      requests += sample.requests();
      throttled += sample.throttled();
    }
    return new Use(RequestUnits.round(ru), peakRu, peakShare, requests, throttled);
  }

  /** The fraction of its requests that got a 429. */
  public double throttledShare() {
    return throttled == 0 ? 0 : (double) throttled / (requests + throttled);
  }
}
