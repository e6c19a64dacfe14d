package io.orrery.diagnose.remedy;

import java.util.Map;
import java.util.stream.Collectors;

/**
 * One request to an Orrery server, of those that carry a remedy out.
 *
 * @param value the RU/s to set, the range to split, or the number of partitions to merge down to
 * @param targets the RU/s of each range in a redistribution; none for equal shares
 */
public record Change(Action action, int value, Map<Integer, Integer> targets) {
  /** What is changed. */
  public enum Action {
    THROUGHPUT,
    AUTOSCALE,
    REDISTRIBUTE,
    SPLIT,
    MERGE
  }

  Change(Action action, int value) {
    this(action, value, Map.of());
  }

  /** The command, given the container's name as one word of a shell. */
  String command(String container) {
    String figures =
        targets.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    return switch (action) {
      case THROUGHPUT -> "orrery throughput " + container + " " + value;
      case AUTOSCALE -> "orrery throughput " + container + " --mode autoscale";
      case REDISTRIBUTE ->
          "orrery redistribute " + container + " " + (targets.isEmpty() ? "--equal" : figures);
      case SPLIT -> "orrery split " + container + " " + value;
      case MERGE -> "orrery merge " + container + " --to " + value;
    };
  }
}
