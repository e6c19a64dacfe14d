package io.orrery.cli.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.cli.common.BaseCommand;
import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Progress;
import io.orrery.cli.common.ReportingOptions;
import io.orrery.cli.common.TableOptions;
import io.orrery.cli.common.Text;
import io.orrery.diagnose.WorkloadDraft;
import io.orrery.diagnose.findings.Diagnosis;
import io.orrery.diagnose.findings.Heat;
import io.orrery.diagnose.logs.LogFiles;
import io.orrery.diagnose.logs.LogOptions;
import io.orrery.diagnose.remedy.Remedy;
import io.orrery.diagnose.survey.ContainerSurvey;
import io.orrery.diagnose.survey.LogSurvey;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.model.JsonRecords;
import io.orrery.model.Shell;
import io.orrery.partition.KeyDefinition;
import io.orrery.web.HtmlReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery diagnose}. */
@Command(
    name = "diagnose",
    description = "Find a hot partition, its cause and its cure in exported Azure diagnostic logs.")
public final class DiagnoseCommand extends BaseCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "LOG",
      description = "CSV or JSON exports, gzipped or not.")
  private List<Path> logs = new ArrayList<>();

  @Mixin private FactOptions facts = new FactOptions();

  @Option(
      names = "--remedy",
      paramLabel = "N",
      description = "Print the commands of the remedy with this rank. Default: 1.")
  private int remedy = 1;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Mixin private ReportingOptions reporting = new ReportingOptions();

  @Option(
      names = "--partition-key",
      paramLabel = "/a,/b",
      description = "The present key, which a workload file needs and the logs do not name.")
  private @Nullable KeyDefinition key;

  @Mixin private TableOptions tables = new TableOptions();

  @Option(names = "--decimal-point", description = "CSV: read 1,234.5 as 1234.5.")
  private boolean decimalPoint;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "How to read 1/2/2027: dmy or mdy. Default: inferred.")
  private LogOptions.@Nullable DateOrder dateOrder;

  record Result(List<Diagnosis> containers, List<String> notes) {}

  record Page(List<Diagnosis> containers, List<String> notes, List<Heat> heats) {}

  @Override
  public Integer call() throws IOException {
    checkUsage();
    var files = new LogFiles(logs, new LogOptions(tables.readOptions(), dateOrder, decimalPoint));

    LogSurvey.Result survey;
    try (var progress = Progress.ofBytes(err(), "Reading", 2 * files.totalBytes())) {
      survey = LogSurvey.of(files, facts.facts(), progress::update);
    }
    List<ContainerLoad> loads = survey.containers().stream().map(ContainerSurvey::load).toList();
    List<Diagnosis> diagnoses =
        loads.stream().map(load -> Diagnosis.of(load, reporting.price())).toList();

    if (json) {
      out().println(new String(JsonRecords.toBytes(new Result(diagnoses, survey.notes())), UTF_8));
    } else {
      var printer = new DiagnosisPrinter(out());
      diagnoses.forEach(diagnosis -> printer.print(diagnosis, remedy));
    }
    flushResults();
    survey.notes().forEach(text -> note("%s", text));
    Path html = reporting.html();
    if (html != null) {
      var page = new Page(diagnoses, survey.notes(), loads.stream().map(Heat::of).toList());
      HtmlReport.write(
          html,
          "Diagnosis of "
              + (loads.size() == 1
                  ? loads.get(0).place().name()
                  : Text.count(loads.size(), "container")),
          "diagnosis/view.js",
          page);
      note("Wrote %s.", html);
    }
    Path workload = reporting.workload();
    if (workload != null && key != null) {
      writeWorkload(workload, key, survey.containers());
    }
    return SUCCESS;
  }

  private void checkUsage() throws IOException {
    Optional<String> fault =
        reporting
            .fault()
            .or(facts::fault)
            .or(() -> FactOptions.outside("--remedy", remedy, 1, Remedy.Kind.values().length));
    if (fault.isPresent()) {
      throw wrongUsage("%s", fault.get());
    }
    if (reporting.workload() != null && key == null) {
      throw wrongUsage(
          "--write-workload needs --partition-key, since the logs give the key's values but not its paths.");
    }
    if (decimalPoint && tables.readOptions().decimalComma()) {
      throw wrongUsage("Give --decimal-point or --decimal-comma, not both.");
    }
  }

  private void writeWorkload(Path file, KeyDefinition present, List<ContainerSurvey> containers)
      throws IOException {
    if (containers.size() > 1) {
      throw new CommandException(
          "A workload describes one container, but the logs hold %d. Choose one with --container.",
          containers.size());
    }
    ContainerSurvey container = containers.get(0);
    ContainerLoad load = container.load();
    if (load.partitions().isEmpty()) {
      throw new CommandException(
          "A workload needs rates. Add an export of CDBPartitionKeyRUConsumption.");
    }
    if (load.levels() > present.levels()) {
      throw new CommandException(
          "The keys in the logs have %d levels, but --partition-key has %d.",
          load.levels(), present.levels());
    }
    reporting.writeWorkload(new WorkloadDraft(load, container.operations(), present).toYaml());
    note(
        "Wrote %s. Next: orrery advise SAMPLE.json --workload %s",
        file, Shell.word(file.toString()));
  }
}
