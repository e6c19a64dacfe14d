package io.orrery.cli.advice;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Finding;
import io.orrery.advisor.report.Verification;
import io.orrery.cli.common.Paragraph;
import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.cli.diagnose.RemedyPrinter;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prints advice for the terminal. */
record AdvicePrinter(Advice advice, PrintWriter out) {
  private static final int RANKS_SHOWN = 10;
  private static final int OPERATIONS_SHOWN = 12;
  private static final int NAME_CHARS = 40;

  void print(int explained) {
    Candidate best = advice.candidates().get(0);
    paragraph(
        "",
        best.sound()
            ? "Best key: " + best.key()
            : "No key is free of faults. The best is " + best.key());
    String traffic =
        advice.workload() == Advice.Basis.NONE
            ? "no workload"
            : Text.format("%,.0f operations a second", advice.perSecond());
    paragraph(
        "",
        Text.format(
            "From %s (%s) and %s.",
            Text.count(advice.data().items(), "item"), Text.bytes(advice.data().bytes()), traffic));
    out.println();
    ranking();
    advice.leading(explained).forEach(this::explain);
    Advice.SecondaryIndex index = advice.secondaryIndex();
    if (index != null) {
      section("Secondary index", List.of(index.message()));
      command(index.command());
    }
    if (!advice.remedies().isEmpty()) {
      section("Cheaper remedies, which keep the present key");
      new RemedyPrinter(out).printForOrrery(advice.remedies());
    }
    advice.verifications().forEach(this::verification);
    section("Ruled out", advice.ruledOut().stream().map(Advice.RuledOut::reason).toList());
    section("Warnings", advice.warnings());
    section("Assumed", advice.assumptions());
  }

  private void ranking() {
    boolean hasTraffic = advice.workload() != Advice.Basis.NONE;
    var table = new Table().number("").text("Key").number("Values").number("Largest").text("Full");
    if (hasTraffic) {
      table.number("Fan-out").number("Throttled").number("Least RU/s").number("A month");
    } else {
      table.number("Writes on one value");
    }
    table.text("");
    List<Candidate> shown = advice.leading(RANKS_SHOWN);
    for (Candidate candidate : shown) {
      Candidate.Storage storage = candidate.storage();
      List<Object> cells =
          new ArrayList<>(
              List.of(
                  rankOf(candidate),
                  candidate.key(),
                  storage.distinct(),
                  Text.bytes(storage.largest().get(0).bytes()),
                  when(storage.fills())));
      Candidate.Usage usage = candidate.traffic();
      cells.addAll(
          usage == null ? List.of(Text.percent(storage.busiestWriteShare())) : cellsOf(usage));
      cells.add((candidate.present() ? "present " : "") + (candidate.sound() ? "" : "rejected"));
      table.row(cells.toArray());
    }
    table.print(out);
    if (shown.size() < advice.candidates().size()) {
      out.println(
          Text.format(
              "and %,d more, which --top, --html and --json show.",
              advice.candidates().size() - shown.size()));
    }
  }

  private static List<Object> cellsOf(Candidate.Usage usage) {
    return List.of(
        Text.percent(usage.fanOutShare()),
        Text.percent(usage.throttledShare()),
        usage.leastThroughput() == null ? "none" : usage.leastThroughput(),
        usage.monthlyCost() == null ? "-" : Text.format("$%,.0f", usage.monthlyCost()));
  }

  private static String when(Candidate.@Nullable Fill fill) {
    if (fill == null) {
      return "-";
    }
    Stream<String> months =
        Stream.of(fill.earliest(), fill.latest())
            .map(date -> YearMonth.from(LocalDate.parse(date)).toString());
    return fill.months() == 0 ? "now" : months.distinct().collect(Collectors.joining(" to "));
  }

  private int rankOf(Candidate candidate) {
    return advice.candidates().indexOf(candidate) + 1;
  }

  private void explain(Candidate candidate) {
    String title =
        rankOf(candidate)
            + ". "
            + candidate.key()
            + (candidate.present() ? " (the present key)" : "");
    section(title, candidate.findings().stream().map(Finding::message).toList());
    Candidate.Usage usage = candidate.traffic();
    if (usage != null && (rankOf(candidate) == 1 || candidate.present())) {
      var table =
          new Table()
              .text("  Operation")
              .number("A second")
              .text("Route")
              .number("Partitions")
              .number("RU")
              .number("Throttled");
      usage.operations().stream()
          .sorted(Comparator.comparingDouble(operation -> -operation.perSecond() * operation.ru()))
          .limit(OPERATIONS_SHOWN)
          .forEach(
              operation ->
                  table.row(
                      indented(operation.name()),
                      Text.format("%,.1f", operation.perSecond()),
                      operation.route().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                      Text.format("%,.1f", operation.partitions()),
                      operation.ru(),
                      Text.percent(operation.throttledShare())));
      out.println();
      table.print(out);
    }
    if (candidate.command() != null && rankOf(candidate) == 1) {
      command(candidate.command());
    }
  }

  private void verification(Verification verification) {
    section(
        Text.format(
            "Verified: %s, on %s", verification.key(), Text.count(verification.items(), "item")));
    var table =
        new Table()
            .text("  Operation")
            .number("Requests")
            .number("RU predicted")
            .number("measured")
            .number("Throttled predicted")
            .number("measured");
    Stream.concat(verification.operations().stream(), Stream.of(verification.total()))
        .forEach(
            row ->
                table.row(
                    indented(row.name()),
                    row.requests(),
                    row.predicted().ru(),
                    row.measured().ru() == 0 ? "-" : row.measured().ru(),
                    Text.percent(row.predicted().throttledShare()),
                    row.requests() == 0 ? "-" : Text.percent(row.measured().throttledShare())));
    table.print(out);
    verification.failures().forEach(failure -> paragraph("  ", "Failed: " + failure));
  }

  private static String indented(String name) {
    return "  " + StringUtils.abbreviate(name, NAME_CHARS);
  }

  private void command(String command) {
    out.println();
    out.println("  " + Text.printable(command));
  }

  private void section(String title) {
    out.println();
    paragraph("", title);
  }

  private void section(String title, List<String> sentences) {
    if (!sentences.isEmpty()) {
      section(title);
      sentences.forEach(sentence -> paragraph("  - ", sentence));
    }
  }

  private void paragraph(String lead, String text) {
    Paragraph.print(out, lead, text);
  }
}
