package io.orrery.demo;

import io.orrery.partition.report.PartitionReport;
import java.util.List;

/** Whoever is watching a demo. */
public interface Audience {

  void hear(String paragraph);

  /** Is shown a container's physical partitions, and what is wrong with them. */
  void see(PartitionReport report);

  /** Is shown a table whose first column is text, and whose others are numbers. */
  void see(List<String> titles, List<List<Object>> rows);
}
