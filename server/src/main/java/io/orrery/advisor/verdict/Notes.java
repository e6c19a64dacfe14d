package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Finding;
import io.orrery.advisor.report.Finding.Kind;
import io.orrery.advisor.report.Finding.Severity;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The findings about one key, and what they count against it. Penalties are on the scale of the
 * logarithm of cost: 0.1 weighs as much as 10% more RU.
 */
final class Notes {
  /** Among keys with faults, each one more outweighs many times the RU. */
  private static final double FAULT = 5;

  private static final int NAMES_SHOWN = 3;

  private final List<Finding> findings = new ArrayList<>();
  private double penalty;

  void fault(Kind kind, double gravity, String template, Object... facts) {
    add(kind, Severity.FAULT, FAULT + gravity, Words.format(template, facts));
  }

  void warn(Kind kind, double weight, String template, Object... facts) {
    add(kind, Severity.WARNING, weight, Words.format(template, facts));
  }

  void note(Kind kind, String template, Object... facts) {
    add(kind, Severity.NOTE, 0, Words.format(template, facts));
  }

  private void add(Kind kind, Severity severity, double weight, String message) {
    findings.add(new Finding(kind, severity, message));
    weigh(weight);
  }

  void weigh(double weight) {
    penalty += weight;
  }

  Verdict on(Forecast forecast) {
    return new Verdict(
        forecast,
        findings.stream().sorted(Comparator.comparing(Finding::severity)).toList(),
        penalty);
  }

  /** The first few of some names, as "a, b and c". */
  static String listed(List<String> names) {
    List<String> shown = new ArrayList<>(names);
    if (names.size() > NAMES_SHOWN + 1) {
      shown.subList(NAMES_SHOWN, shown.size()).clear();
      shown.add(names.size() - NAMES_SHOWN + " more");
    }
    String last = shown.remove(shown.size() - 1);
    return shown.isEmpty() ? last : String.join(", ", shown) + " and " + last;
  }

  static String quoted(List<Candidate.OperationUsage> operations) {
    return listed(operations.stream().map(operation -> "'" + operation.name() + "'").toList());
  }

  /** A key value as sentences show it. */
  static String shown(JsonArray value) {
    if (value.size() > 1) {
      return value.toString();
    }
    return value.get(0) instanceof JsonObject ? "the missing value" : value.get(0).toString();
  }
}
