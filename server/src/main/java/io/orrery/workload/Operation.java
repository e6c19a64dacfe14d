package io.orrery.workload;

import java.util.List;

/**
 * One kind of request, and how often it is made.
 *
 * @param hot values that get a stated share of it; the rest follows the data
 */
public record Operation(String name, double perSecond, Action action, List<Hot> hot) {
  public Operation {
    hot = List.copyOf(hot);
  }

  public Operation(String name, double perSecond, Action action) {
    this(name, perSecond, action, List.of());
  }

  Operation times(double factor) {
    return new Operation(name, perSecond * factor, action, hot);
  }
}
