package io.orrery.advisor.report;

import io.orrery.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a key must stay within to pass a check. Each is a share from 0 to 1.
 *
 * @param throttled of the requests
 * @param valueLoad of the RU, on one key value
 * @param fanOut of the requests, whose filter does not narrow the key
 */
public record Thresholds(double throttled, double valueLoad, double fanOut) {
  private static final String NO_RATE = "a recording has no rate. Give one with --rate.";
  private static final String NO_SKEW = "so few items say nothing of skew.";

  /** One rule, and how the key fared. */
  public record Result(String rule, boolean passed, String message) {
    private Result unless(boolean unknown, String reason) {
      return unknown ? new Result(rule, true, "Not judged: " + reason) : this;
    }
  }

  /**
   * How the present key of some advice fares, rule by rule. A recording knows no rates, and a
   * test's handful of items would make any key look skewed, so neither fails a key by itself.
   *
   * @param rateGiven whether the user said how many operations there are a second
   */
  public List<Result> check(Advice advice, boolean rateGiven) {
    Candidate key = advice.presentKey().orElseThrow();
    boolean recorded = advice.workload() == Advice.Basis.RECORDED;
    boolean knowsRate = !recorded || rateGiven;
    boolean knowsSkew = !recorded || advice.data().items() >= Advice.Data.ENOUGH_TO_SHOW_SKEW;

    List<Result> results = new ArrayList<>();
    messageOf(key, Finding.Kind.UNUSABLE)
        .ifPresent(reason -> results.add(new Result("usable", false, reason)));
    Result storage = storage(key, advice.months());
    boolean projected = key.storage().fills() != null && key.storage().fills().months() > 0;
    results.add(
        projected ? storage.unless(!knowsRate, NO_RATE).unless(!knowsSkew, NO_SKEW) : storage);
    Optional<Finding> current =
        key.findings().stream()
            .filter(finding -> finding.kind() == Finding.Kind.CURRENT_WRITES)
            .findFirst();
    current.ifPresent(
        finding ->
            results.add(
                new Result(
                    "writes", finding.severity() != Finding.Severity.FAULT, finding.message())));
    Candidate.Usage usage = key.traffic();
    if (usage != null) {
      results.add(throttling(usage).unless(!knowsRate, NO_RATE));
      results.add(hotValue(usage).unless(!knowsSkew, NO_SKEW));
      results.add(fanOut(usage));
    } else if (current.isEmpty()) {
      results.add(
          result(
              "writes",
              key.storage().busiestWriteShare(),
              valueLoad,
              "of new items go to one value",
              ""));
    }
    return results;
  }

  private static Result storage(Candidate key, int months) {
    Candidate.Fill fill = key.storage().fills();
    return new Result(
        "storage",
        fill == null || fill.months() > months,
        messageOf(key, Finding.Kind.STORAGE).orElseThrow());
  }

  private static Optional<String> messageOf(Candidate key, Finding.Kind kind) {
    return key.findings().stream()
        .filter(finding -> finding.kind() == kind)
        .map(Finding::message)
        .findFirst();
  }

  private Result throttling(Candidate.Usage usage) {
    return result(
        "throttling",
        usage.throttledShare(),
        throttled,
        "of the requests are throttled",
        Words.format(" at %,d RU/s", usage.throughput()));
  }

  private Result hotValue(Candidate.Usage usage) {
    String value = usage.busiestValue() == null ? "" : ", " + usage.busiestValue();
    return result(
        "hot value", usage.busiestShare(), valueLoad, "of the RU go to the busiest value", value);
  }

  private Result fanOut(Candidate.Usage usage) {
    String names =
        usage.operations().stream()
            .filter(operation -> operation.route() == Candidate.Route.FAN_OUT)
            .map(operation -> "'" + operation.name() + "'")
            .collect(Collectors.joining(", "));
    return result(
        "fan-out",
        usage.fanOutShare(),
        fanOut,
        "of the requests visit every physical partition",
        names.isEmpty() ? "" : ": " + names);
  }

  private static Result result(
      String rule, double share, double limit, String what, String detail) {
    return new Result(
        rule,
        share <= limit + 1e-9,
        Words.format(
            "%s %s%s. The limit is %s.", Words.percent(share), what, detail, Words.percent(limit)));
  }
}
