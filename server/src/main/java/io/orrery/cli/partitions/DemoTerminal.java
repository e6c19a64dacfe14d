package io.orrery.cli.partitions;

import io.orrery.cli.common.Paragraph;
import io.orrery.cli.common.Table;
import io.orrery.demo.Audience;
import io.orrery.demo.Scenario;
import io.orrery.partition.report.PartitionReport;
import java.io.PrintWriter;
import java.util.List;

/** Prints a demo as it is played. */
record DemoTerminal(PrintWriter out) implements Audience {

  void announce(Scenario scenario) {
    String title = scenario.name() + ": " + scenario.summary();
    out.println(title);
    out.println("=".repeat(title.length()));
    endBlock();
  }

  @Override
  public void hear(String paragraph) {
    Paragraph.print(out, paragraph);
    endBlock();
  }

  @Override
  public void see(PartitionReport report) {
    var printer = new ReportPrinter(report, out);
    printer.printHeading();
    out.println();
    printer.printPartitions();
    if (!report.findings().isEmpty()) {
      out.println();
      printer.printFindings();
    }
    endBlock();
  }

  @Override
  public void see(List<String> titles, List<List<Object>> rows) {
    Table table = new Table().text(titles.get(0));
    titles.subList(1, titles.size()).forEach(table::number);
    rows.forEach(row -> table.row(row.toArray()));
    table.print(out);
    endBlock();
  }

  private void endBlock() {
    out.println();
    out.flush();
  }
}
