package io.orrery.cli.diagnose;

import io.orrery.cli.common.Paragraph;
import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.diagnose.findings.Diagnosis;
import io.orrery.diagnose.findings.KeySize;
import io.orrery.diagnose.findings.PartitionFigures;
import io.orrery.diagnose.findings.PartitionFigures.KeyFigures;
import io.orrery.partition.Throughput;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Prints diagnoses for a terminal. */
final class DiagnosisPrinter {
  private static final int MAX_PARTITIONS = 12;
  private static final int MAX_EXPLAINED = 3;

  private final PrintWriter out;
  private boolean first = true;

  DiagnosisPrinter(PrintWriter out) {
    this.out = out;
  }

  /** Prints one container's, with the commands for the remedy of this rank. */
  void print(Diagnosis diagnosis, int rank) {
    if (!first) {
      out.printf("%n%s%n%n", "-".repeat(100));
    }
    first = false;
    printHeading(diagnosis);
    out.println();
    Paragraph.print(out, diagnosis.verdict());
    diagnosis.findings().stream()
        .skip(1)
        .forEach(finding -> Paragraph.print(out, "- ", finding.message()));
    printPartitions(diagnosis);
    printSizes(diagnosis.largestKeys());
    if (!diagnosis.remedies().isEmpty()) {
      out.println();
      var remedies = new RemedyPrinter(out);
      remedies.printRanking(diagnosis.remedies());
      remedies.printForAzure(diagnosis.remedies().get(rank - 1), rank);
    }
    out.println();
    out.println("Notes:");
    diagnosis.notes().forEach(note -> Paragraph.print(out, "- ", note));
  }

  private void printHeading(Diagnosis diagnosis) {
    if (diagnosis.from() == null || diagnosis.to() == null) {
      Paragraph.print(out, diagnosis.container());
      return;
    }
    Paragraph.print(
        out,
        Text.format("%s, %s to %s UTC", diagnosis.container(), diagnosis.from(), diagnosis.to()));
    out.println(
        Text.format(
            "%s%,d RU/s over %s, $%,d a month. %s of requests throttled%s.",
            diagnosis.mode() == Throughput.Mode.AUTOSCALE ? "Up to " : "",
            diagnosis.throughput(),
            Text.count(diagnosis.physicalPartitions(), "physical partition"),
            diagnosis.monthlyCost(),
            Text.percent(diagnosis.throttledShare()),
            diagnosis.throttlingCounted() ? "" : " (an estimate)"));
  }

  private void printPartitions(Diagnosis diagnosis) {
    List<PartitionFigures> worstFirst =
        diagnosis.partitions().stream()
            .sorted(
                Comparator.comparingDouble(PartitionFigures::throttledShare)
                    .thenComparingDouble(PartitionFigures::peakRu)
                    .reversed())
            .toList();
    if (worstFirst.isEmpty()) {
      return;
    }
    var table =
        new Table()
            .number("Partition")
            .number("Budget")
            .number("Mean RU/s")
            .number("Peak")
            .bar("", 1)
            .number("Throttled");
    for (PartitionFigures each :
        worstFirst.subList(0, Math.min(MAX_PARTITIONS, worstFirst.size()))) {
      table.row(
          Integer.toString(each.id()),
          Math.round(each.budget()),
          Math.round(each.meanRu()),
          Math.round(each.peakRu()),
          Math.min(1, each.peakRu() / each.budget()),
          Text.percent(each.throttledShare()));
    }
    out.println();
    table.print(out);
    if (worstFirst.size() > MAX_PARTITIONS) {
      out.println(Text.format("And %d quieter ones.", worstFirst.size() - MAX_PARTITIONS));
    }
    worstFirst.stream().filter(PartitionFigures::hot).limit(MAX_EXPLAINED).forEach(this::printKeys);
  }

  private void printKeys(PartitionFigures partition) {
    String spells =
        partition.spells().stream()
            .map(spell -> spell.from() + " to " + spell.to())
            .collect(Collectors.joining(", "));
    out.println();
    Paragraph.print(
        out,
        Text.format(
            "Partition %d was hot for %s: %s.",
            partition.id(), Text.count(partition.hotSeconds(), "second"), spells));
    var table = new Table().text("Key").number("Share").bar("", 1).number("RU/s wanted (estimate)");
    for (KeyFigures key : partition.keys()) {
      table.row(key.key(), Text.percent(key.share()), key.share(), Math.round(key.demandRu()));
    }
    if (!partition.keys().isEmpty()) {
      table.print(out);
    }
  }

  private void printSizes(List<KeySize> keys) {
    var table = new Table().text("Largest keys").number("Size").bar("Of 20 GB", 1).text("Full on");
    keys.forEach(
        key ->
            table.row(
                key.key(),
                Text.bytes(key.bytes()),
                key.share(),
                Objects.toString(key.fullOn(), "")));
    if (!keys.isEmpty()) {
      out.println();
      table.print(out);
    }
  }
}
