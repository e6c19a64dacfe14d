package io.orrery.advisor.report;

import java.util.List;

/**
 * A prediction beside a real run. Both are for the items that were copied, on the candidate's
 * layout and throughput, so a query that grows with the data is cheaper here than in production.
 *
 * @param items how many were copied
 * @param failures errors other than 429
 */
public record Verification(
    String key, long items, Comparison total, List<Comparison> operations, List<String> failures) {
  /**
   * One operation, or all of them.
   *
   * @param requests how many were played
   */
  public record Comparison(String name, long requests, Figures predicted, Figures measured) {}

  /** The mean charge of a request that is not throttled, and the share that are. */
  public record Figures(double ru, double throttledShare) {}
}
