package io.orrery.advisor;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Finding;
import io.orrery.model.JsonObject;
import io.orrery.partition.Price;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.traffic.Keying;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;

/** Short ways to ask the advisor. */
final class Asking {
  static final LocalDate TODAY = LocalDate.of(2030, 1, 1);

  private Asking() {}

  static Advice advise(List<JsonObject> items, String workload) {
    return new Advisor(Question.of(items::forEach, parse(workload), TODAY)).advise();
  }

  /** Advice on one key alone, as the present one. */
  static Advice judge(List<JsonObject> items, String workload, String key) {
    Origin origin = Origin.files(Keying.parse(key).source());
    return new Advisor(
            new Question(
                items::forEach,
                parse(workload),
                false,
                origin,
                List.of(),
                false,
                Price.LIST,
                TODAY))
        .advise();
  }

  static Candidate candidate(Advice advice, String key) {
    return advice.candidates().stream()
        .filter(candidate -> candidate.key().equals(key))
        .findFirst()
        .orElseThrow();
  }

  static List<Finding.Kind> faults(Candidate candidate) {
    return candidate.findings().stream()
        .filter(finding -> finding.severity() == Finding.Severity.FAULT)
        .map(Finding::kind)
        .toList();
  }

  static String sentences(Candidate candidate) {
    return candidate.findings().stream().map(Finding::message).collect(Collectors.joining("\n"));
  }

  private static Workload parse(String workload) {
    return workload.isEmpty() ? Workload.NONE : WorkloadReader.parse(workload, "the workload");
  }
}
