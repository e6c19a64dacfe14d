package io.orrery.demo;

import java.util.List;

/** One story about partitions. */
public interface Scenario {

  /** The scenarios, in the order of the tour. */
  static List<Scenario> all() {
    return List.of(
        new HotStorage(),
        new HotThroughput(),
        new FanOut(),
        new Hierarchy(),
        new Rebalance(),
        new Rekey());
  }

  /** As the command line names it. */
  String name();

  /** What it shows, in one line. */
  String summary();

  void play(Stage stage);
}
