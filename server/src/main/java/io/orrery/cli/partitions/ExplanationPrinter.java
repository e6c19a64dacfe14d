package io.orrery.cli.partitions;

import io.orrery.cli.common.Paragraph;
import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.partition.report.Explanation;
import java.io.PrintWriter;

/** Prints which physical partitions a query visited, why, and what each cost. */
public final class ExplanationPrinter {
  private ExplanationPrinter() {}

  public static void print(PrintWriter out, Explanation query) {
    Paragraph.print(
        out,
        Text.format(
            "The query visits %,d of %s, because %s.",
            query.visits().size(),
            Text.count(query.physicalPartitions(), "physical partition"),
            query.reason()));
    out.println();
    Table table =
        new Table()
            .number("Range")
            .number("Round trips")
            .number("Items loaded")
            .number("RU")
            .bar("");
    query
        .visits()
        .forEach(
            each ->
                table.row(
                    each.range(), each.roundTrips(), each.loadedItems(), each.ru(), each.ru()));
    table.print(out);
    out.println();
    out.println(
        Text.format(
            "%s for %,.2f RU, in %s.",
            Text.count(query.results(), "result"),
            query.ru(),
            Text.count(query.roundTrips(), "round trip")));
  }
}
