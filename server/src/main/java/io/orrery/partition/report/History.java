package io.orrery.partition.report;

import io.orrery.partition.KeyHash;
import java.util.List;

/**
 * A container's recent use, second by second, and the changes made to its partitions meanwhile.
 *
 * @param from the first second covered, counted from the epoch
 * @param to the last, which is still under way
 * @param partitions the live ones in hash order, then the retired ones that have samples
 */
public record History(long from, long to, List<Track> partitions, List<Event> events) {

  /** One physical partition's samples, oldest first. Idle seconds have none. */
  public record Track(
      int id,
      KeyHash min,
      KeyHash max,
      double from,
      double to,
      boolean retired,
      List<Sample> samples) {}

  /** One second of one physical partition. */
  public record Sample(long second, double ru, int requests, int throttled, double budget) {}

  /**
   * A change.
   *
   * @param parents the ranges that a split or merge retired
   * @param children those that it made
   * @param throughput the RU/s afterwards
   */
  public record Event(
      long millis, Kind kind, List<Integer> parents, List<Integer> children, int throughput) {}

  /** What changed. */
  public enum Kind {
    SPLIT,
    MERGE,
    THROUGHPUT,
    REDISTRIBUTION
  }
}
