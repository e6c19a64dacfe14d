package io.orrery.load;

import java.util.List;

/**
 * What a load came to. Rates are those of the workload, before any load scale divided them.
 *
 * @param seconds from the first request until the last answer, and at least the time asked for
 * @param failures the first few errors other than 429, each once
 */
public record LoadReport(
    double seconds,
    int loadScale,
    Figures total,
    List<Figures> operations,
    List<Figures> partitions,
    List<String> failures) {
  /**
   * The figures of an operation, or of the requests to a physical partition.
   *
   * @param perSecond those that succeeded
   * @param ru the mean charge of one that succeeded
   */
  public record Figures(
      String name,
      long requests,
      long throttled,
      long failed,
      double throttledShare,
      double perSecond,
      double ru,
      double ruPerSecond,
      Latency latencyMillis) {}

  /** Percentiles over the requests that succeeded. */
  public record Latency(double p50, double p95, double p99, double max) {}
}
