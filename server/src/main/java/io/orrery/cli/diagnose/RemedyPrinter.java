package io.orrery.cli.diagnose;

import io.orrery.cli.common.Paragraph;
import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.diagnose.remedy.Remedy;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints a ranking of remedies, and the commands for one. */
public final class RemedyPrinter {
  private final PrintWriter out;

  public RemedyPrinter(PrintWriter out) {
    this.out = out;
  }

  /** The remedies that do some good, as a table, and then why the others do none. */
  void printRanking(List<Remedy> remedies) {
    var table =
        new Table().number("").text("Remedy").text("Effect").number("Throttled").number("A month");
    List<Remedy> useful =
        remedies.stream().filter(each -> each.outcome() != Remedy.Outcome.CANNOT_HELP).toList();
    for (Remedy remedy : useful) {
      table.row(
          useful.indexOf(remedy) + 1,
          remedy.title(),
          remedy.outcome() == Remedy.Outcome.CURES ? "cures" : "helps",
          Text.percent(remedy.throttledShare()),
          Text.format("$%,d", remedy.monthlyCost()));
    }
    if (!useful.isEmpty()) {
      table.print(out);
    }
    Map<String, List<String>> futileByReason =
        remedies.stream()
            .skip(useful.size())
            .collect(
                Collectors.groupingBy(
                    Remedy::reason,
                    LinkedHashMap::new,
                    Collectors.mapping(Remedy::title, Collectors.toList())));
    if (!futileByReason.isEmpty()) {
      out.println();
      out.println("Cannot help:");
      futileByReason.forEach(
          (reason, titles) ->
              Paragraph.print(out, "- ", String.join("; ", titles) + ". " + reason));
    }
  }

  /** What one remedy does, costs for good and needs, with its commands for Azure. */
  void printForAzure(Remedy remedy, int rank) {
    out.println();
    Paragraph.print(out, Text.format("Remedy %d. %s. %s", rank, remedy.title(), remedy.reason()));
    remedy
        .irreversible()
        .forEach(effect -> Paragraph.print(out, "- ", "Cannot be undone: " + effect));
    remedy.prerequisites().forEach(need -> Paragraph.print(out, "- ", need));
    if (!remedy.azure().isEmpty()) {
      out.println();
      out.println(
          "# These commands follow Azure's documentation. They have not been run against Azure.");
      printCommands(remedy.azure());
    }
  }

  /** The ranking, with the commands of each remedy that does some good. */
  public void printForOrrery(List<Remedy> remedies) {
    printRanking(remedies);
    for (Remedy remedy : remedies) {
      if (!remedy.orrery().isEmpty()) {
        out.println();
        printCommands(List.of("# " + remedy.title()));
        printCommands(remedy.orrery());
      }
    }
  }

  private void printCommands(List<String> commands) {
    commands.stream().flatMap(String::lines).map(Text::printable).forEach(out::println);
  }
}
