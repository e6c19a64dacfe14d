package io.orrery.cli.partitions;

import io.orrery.cli.common.Paragraph;
import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.model.JsonArray;
import io.orrery.model.Limits;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.PartitionReport.BusyKey;
import io.orrery.partition.report.PartitionReport.LargeKey;
import io.orrery.partition.report.PartitionReport.Physical;
import io.orrery.partition.report.PartitionReport.Provisioned;
import io.orrery.partition.report.RangeFigures;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Prints a report on a container's partitions, whole or in parts. */
record ReportPrinter(PartitionReport report, PrintWriter out) {
  private static final int KEY_CHARS = 60;
  private static final int RANGES_NAMED = 6;

  void printAll() {
    printHeading();
    out.println();
    printPartitions();
    printLargest();
    printBusiest();
    out.println();
    printFindings();
  }

  void printHeading() {
    out.println(
        Text.printable(
            Text.format(
                "%s, keyed on %s: %s",
                report.container(), String.join(",", report.partitionKey()), throughput())));
    if (report.storageScale() > 1 || report.loadScale() > 1) {
      out.println(
          Text.format(
              "Scaled: each byte counts as %,d and each request as %,d.",
              report.storageScale(), report.loadScale()));
    }
  }

  String throughput() {
    Provisioned given = report.throughput();
    return Text.format(
        "%s%,d RU/s%s over %s%s",
        given.mode() == Throughput.Mode.AUTOSCALE ? "autoscale to " : "",
        given.ru(),
        given.shared() ? ", shared in the database," : "",
        Text.count(report.partitions().size(), "physical partition"),
        given.enforced() ? "" : " (metered, not throttled)");
  }

  void printPartitions() {
    Table table =
        new Table()
            .number("Range")
            .number("Size")
            .bar("", 1)
            .number("Items")
            .number("RU/s")
            .number(Text.format("Peak in %d s", report.seconds()))
            .bar("", 1)
            .number("429s");
    for (Physical each : report.partitions()) {
      RangeFigures range = each.range();
      table.row(
          range.id(),
          Text.bytes(range.bytes()),
          range.bytes(),
          range.items(),
          Math.round(range.budget()),
          Text.format("%,.0f (%,.0f%%)", each.use().peakRu(), 100 * each.use().peakShare()),
          Math.min(1, each.use().peakShare()),
          each.use().throttled());
    }
    table.print(out);
  }

  void printLargest() {
    for (int level = 1; level <= report.partitionKey().size(); level++) {
      int length = level;
      List<LargeKey> keys =
          report.largest().stream().filter(key -> key.key().size() == length).toList();
      if (!keys.isEmpty()) {
        printLargest(keys, length);
      }
    }
    if (report.sizesAgeSeconds() > 0) {
      out.println(Text.format("Key sizes were measured %d s ago.", report.sizesAgeSeconds()));
    }
  }

  private void printLargest(List<LargeKey> keys, int length) {
    boolean whole = length == report.partitionKey().size();
    String title =
        whole
            ? Text.format("Largest of %s", Text.count(report.logicalPartitions(), "key"))
            : "Largest " + nameOf(length);
    Table table =
        new Table()
            .text(title)
            .text("Range")
            .number("Items")
            .number("Size")
            .number(whole ? "Of 20 GB" : "")
            .bar("");
    for (LargeKey key : keys) {
      double filled = (double) key.bytes() / Limits.LOGICAL_PARTITION_BYTES;
      table.row(
          shown(key.key()),
          ids(key.ranges()),
          key.items(),
          Text.bytes(key.bytes()),
          whole ? Text.percent(filled) : "",
          key.bytes());
    }
    out.println();
    table.print(out);
  }

  void printBusiest() {
    for (int level = 1; level <= report.partitionKey().size(); level++) {
      int length = level;
      List<BusyKey> keys =
          report.busiest().stream().filter(key -> key.key().size() == length).toList();
      if (!keys.isEmpty()) {
        printBusiest(keys, length);
      }
    }
  }

  private void printBusiest(List<BusyKey> keys, int length) {
    Table table =
        new Table()
            .text("Busiest " + nameOf(length))
            .text("Range")
            .number("429s")
            .number(Text.format("RU in %d s", report.seconds()))
            .bar("");
    for (BusyKey key : keys) {
      table.row(
          shown(key.key()), ids(key.ranges()), key.throttled(), Math.round(key.ru()), key.ru());
    }
    out.println();
    table.print(out);
  }

  void printFindings() {
    if (report.findings().isEmpty()) {
      out.println("No partition is hot.");
    }
    report.findings().forEach(finding -> Paragraph.print(out, finding.message()));
  }

  private String nameOf(int length) {
    return length == report.partitionKey().size()
        ? "keys"
        : "prefixes " + String.join(",", report.partitionKey().subList(0, length));
  }

  private static String shown(JsonArray key) {
    return StringUtils.abbreviateMiddle(key.toString(), "…", KEY_CHARS);
  }

  private static String ids(List<Integer> ranges) {
    return ranges.size() > RANGES_NAMED
        ? Text.count(ranges.size(), "range")
        : ranges.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }
}
