package io.orrery.advisor.forecast;

import io.orrery.advisor.report.Candidate;
import io.orrery.workload.traffic.Keying;
import java.util.List;

/**
 * What one key would do in production.
 *
 * @param usage all zero without a workload
 * @param narrowsDeeply whether some query gives two or more levels of the key
 */
public record Forecast(
    Keying keying,
    Candidate.Storage storage,
    List<Candidate.Partition> partitions,
    Candidate.Usage usage,
    boolean narrowsDeeply) {
  /** How many times the mean the hottest physical partition is asked for. */
  public double imbalance() {
    return usage.ruPerSecond() == 0
        ? 1
        : Math.max(1, usage.hottestRu() * partitions.size() / usage.ruPerSecond());
  }

  public List<Candidate.OperationUsage> fanningOut() {
    return usage.operations().stream()
        .filter(
            operation -> operation.perSecond() > 0 && operation.route() == Candidate.Route.FAN_OUT)
        .toList();
  }
}
