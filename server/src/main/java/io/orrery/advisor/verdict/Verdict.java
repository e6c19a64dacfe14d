package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.report.Finding;
import java.util.Comparator;
import java.util.List;

/**
 * A forecast, judged.
 *
 * @param penalty lower is better; it means nothing outside one ranking
 */
public record Verdict(Forecast forecast, List<Finding> findings, double penalty) {
  public static final Comparator<Verdict> BEST_FIRST =
      Comparator.comparing((Verdict verdict) -> !verdict.isUsable())
          .thenComparing(verdict -> !verdict.isSound())
          .thenComparingDouble(Verdict::penalty);

  public boolean isSound() {
    return findings.stream().noneMatch(finding -> finding.severity() == Finding.Severity.FAULT);
  }

  public boolean isUsable() {
    return findings.stream().noneMatch(finding -> finding.kind() == Finding.Kind.UNUSABLE);
  }
}
