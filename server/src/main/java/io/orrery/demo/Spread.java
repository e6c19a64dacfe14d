package io.orrery.demo;

import io.orrery.partition.report.PartitionReport;
import java.util.LongSummaryStatistics;

/** How evenly data lies on physical partitions. */
record Spread(long partitions, long empty, double largestToMean) {

  static Spread of(PartitionReport report) {
    LongSummaryStatistics bytes =
        report.partitions().stream().mapToLong(each -> each.range().bytes()).summaryStatistics();
    return new Spread(
        bytes.getCount(),
        report.partitions().stream().filter(each -> each.range().items() == 0).count(),
        (double) bytes.getMax() / bytes.getAverage());
  }
}
