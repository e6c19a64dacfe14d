package io.orrery.cli.partitions;

import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.partition.report.LayoutChange;
import io.orrery.partition.report.RangeFigures;
import java.io.PrintWriter;
import java.util.stream.Collectors;

/** Prints the physical partitions that a change leaves, and where the new ones came from. */
final class ChangePrinter {
  private ChangePrinter() {}

  static void print(PrintWriter out, LayoutChange change) {
    Table table =
        new Table()
            .number("Range")
            .number("Hash space")
            .number("Items")
            .number("RU/s")
            .number("Size")
            .bar("")
            .text("");
    for (RangeFigures range : change.after().ranges()) {
      table.row(
          range.id(),
          Text.percent(range.to() - range.from()),
          range.items(),
          Math.round(range.budget()),
          Text.bytes(range.bytes()),
          range.bytes(),
          origin(range, change));
    }
    table.print(out);
  }

  private static String origin(RangeFigures range, LayoutChange change) {
    String parents =
        change.before().ranges().stream()
            .filter(old -> old.min().isBefore(range.max()) && range.min().isBefore(old.max()))
            .filter(old -> old.id() != range.id())
            .map(old -> Integer.toString(old.id()))
            .collect(Collectors.joining(", "));
    return parents.isEmpty() ? "" : "from " + parents;
  }
}
