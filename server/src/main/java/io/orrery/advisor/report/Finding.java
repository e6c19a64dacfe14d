package io.orrery.advisor.report;

/** A sentence about a candidate. */
public record Finding(Kind kind, Severity severity, String message) {
  /** What a finding is about. */
  public enum Kind {
    UNUSABLE,
    STORAGE,
    CURRENT_WRITES,
    THROTTLING,
    HOT_VALUE,
    ROUTING,
    FEW_VALUES,
    TRANSACTIONS,
    SYNTHETIC,
    COST
  }

  /** How much it counts against the key. */
  public enum Severity {
    FAULT,
    WARNING,
    NOTE
  }
}
