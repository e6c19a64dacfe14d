package io.orrery.cli.advice;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Verification;
import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.ReportingOptions;
import io.orrery.model.RequestException;
import io.orrery.web.HtmlReport;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.traffic.Keying;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code orrery advise}. */
@Command(
    name = "advise",
    description = "Find and rank partition keys for some items and a workload.")
public final class AdviseCommand extends JudgingCommand {
  @Option(
      names = "--candidate",
      paramLabel = "KEY",
      converter = KeyingConverter.class,
      description =
          "A key to judge as well: /a, the hierarchy /a,/b, the join /a+/b, or the buckets /a%%16.")
  private List<Keying> candidates = new ArrayList<>();

  @Option(names = "--only", description = "Judge only those, and the present key.")
  private boolean only;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many candidates to explain, and to verify. Default: 3.")
  private int top = 3;

  @Option(
      names = "--verify",
      description = "Play the workload on the best keys, on a throwaway server, and compare.")
  private boolean verify;

  @Mixin private ReportingOptions reporting = new ReportingOptions();

  @Override
  Brief brief() throws IOException {
    Optional<String> fault = top < 1 ? Optional.of("--top must be at least 1.") : reporting.fault();
    if (fault.isPresent()) {
      throw wrongUsage("%s", fault.get());
    }
    return new Brief(candidates, !only, reporting.price());
  }

  @Override
  int conclude(Advice given, Evidence evidence) throws IOException {
    Workload workload = WorkloadReader.fromJson(given.workloadFile(), "the workload");
    reporting.writeWorkload(RecordingCommand.toYaml(workload));
    Advice advice = verify ? given.verified(verify(given, workload, evidence)) : given;
    Path html = reporting.html();
    if (html != null) {
      HtmlReport.write(html, "Partition key advice", "advice/view.js", advice);
      note("Wrote %s.", html);
    }
    if (json()) {
      printJson(advice);
    } else {
      new AdvicePrinter(advice, out()).print(top);
    }
    return SUCCESS;
  }

  private List<Verification> verify(Advice advice, Workload workload, Evidence evidence) {
    if (advice.workload() == Advice.Basis.NONE) {
      throw new CommandException("There is no workload to verify with. Give one with --workload.");
    }
    List<Candidate> chosen = advice.leading(top).stream().filter(Candidate::usable).toList();
    try (var verifier =
        new Verifier(
            evidence.items().get(),
            advice.data().items(),
            evidence.definition().get(),
            workload,
            chosen)) {
      List<Verification> results = new ArrayList<>();
      for (Candidate candidate : chosen) {
        note("Verifying %s", candidate.key());
        results.add(verifier.verify(candidate));
      }
      return results;
    }
  }

  static final class KeyingConverter implements ITypeConverter<Keying> {
    @Override
    public Keying convert(String text) {
      try {
        return Keying.parse(text);
      } catch (RequestException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
