package io.orrery.cli.advice;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Thresholds;
import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Paragraph;
import io.orrery.cli.common.Text;
import io.orrery.partition.Price;
import java.util.List;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code orrery check}. */
@Command(
    name = "check",
    description = "Exit 1 if the present key is hot, will fill up or fans out. For CI.")
public final class CheckCommand extends JudgingCommand {
  @Option(
      names = "--max-throttled",
      paramLabel = "PERCENT",
      description = "Of the requests. Default: 1.")
  private double maxThrottled = 1;

  @Option(
      names = "--max-value-load",
      paramLabel = "PERCENT",
      description = "Of the RU, on one key value. Default: 30.")
  private double maxValueLoad = 30;

  @Option(
      names = "--max-fan-out",
      paramLabel = "PERCENT",
      description = "Of the requests, whose filter does not narrow the key. Default: 10.")
  private double maxFanOut = 10;

  /** The command's JSON. */
  record Outcome(
      String key,
      boolean passed,
      Advice.Basis workload,
      List<Thresholds.Result> checks,
      List<String> warnings,
      List<String> assumptions) {}

  @Override
  Brief brief() {
    if (!DoubleStream.of(maxThrottled, maxValueLoad, maxFanOut)
        .allMatch(limit -> limit >= 0 && limit <= 100)) {
      throw wrongUsage("A threshold is a percentage from 0 to 100.");
    }
    return new Brief(List.of(), false, Price.LIST);
  }

  @Override
  int conclude(Advice advice, Evidence evidence) {
    if (advice.workload() == Advice.Basis.NONE && reliesOnRecording()) {
      throw new CommandException(
          "No operations are recorded, so there is nothing to judge. Run the application first or give"
              + " --workload; to judge storage alone, add --no-workload.");
    }
    List<Thresholds.Result> results =
        new Thresholds(maxThrottled / 100, maxValueLoad / 100, maxFanOut / 100)
            .check(advice, isRateGiven());
    boolean passed = results.stream().allMatch(Thresholds.Result::passed);
    String key = advice.presentKey().orElseThrow().key();
    if (json()) {
      printJson(
          new Outcome(
              key, passed, advice.workload(), results, advice.warnings(), advice.assumptions()));
    } else {
      results.forEach(
          result ->
              Paragraph.print(
                  out(),
                  Text.format("%-5s %-11s ", result.passed() ? "ok" : "FAIL", result.rule()),
                  result.message()));
      advice.warnings().forEach(warning -> note("%s", warning));
      String extent =
          advice.workload() == Advice.Basis.NONE
              ? " There is no workload, so only storage and the spread of writes were judged."
              : "";
      out()
          .println(
              Text.printable(
                  key
                      + (passed ? " passes." : " fails. 'orrery advise' ranks other keys.")
                      + extent));
    }
    return passed ? SUCCESS : FAILURE;
  }
}
