package io.orrery.partition;

import io.orrery.model.Failure;
import io.orrery.model.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Which neighbours to join so that the partitions left are as even in size as can be.
 *
 * @param groups the ranges in hash order; a group of one stays as it is
 */
public record MergePlan(List<List<SizedRange>> groups) {
  /** A merge leaves room to grow, so that it is not undone by a split at once. */
  private static final long MAX_MERGED_BYTES = 40 * Limits.GIGABYTE;

  /** Merges down to {@code wanted} partitions, or to as few more as the data needs. */
  public static MergePlan atLeast(List<SizedRange> ranges, int wanted) {
    int[][] starts = bestGroupStarts(ranges);
    int count = Math.min(wanted, ranges.size());
    while (starts[count][ranges.size()] < 0) {
      count++;
    }
    Deque<List<SizedRange>> groups = new ArrayDeque<>();
    for (int end = ranges.size(); count > 0; count--) {
      int start = starts[count][end];
      groups.addFirst(List.copyOf(ranges.subList(start, end)));
      end = start;
    }
    return new MergePlan(List.copyOf(groups));
  }

  public static MergePlan exactly(List<SizedRange> ranges, int wanted) {
    if (wanted < 1 || wanted > ranges.size()) {
      throw Failure.BAD_REQUEST.because(
          "A merge can leave from 1 to %d physical partitions, not %d.", ranges.size(), wanted);
    }
    MergePlan plan = atLeast(ranges, wanted);
    if (plan.groups.size() > wanted) {
      throw Failure.BAD_REQUEST.because(
          "The data needs at least %d physical partitions, since a merge makes none above 40 GB.",
          plan.groups.size());
    }
    return plan;
  }

  /**
   * For each number of groups and of leading ranges, where the last group starts in the grouping
   * with the least sum of squared sizes; -1 where every grouping has one that is too large.
   */
  private static int[][] bestGroupStarts(List<SizedRange> ranges) {
    int size = ranges.size();
    long[] before = new long[size + 1];
    for (int i = 0; i < size; i++) {
      // The extra byte spreads empty ranges evenly too.
      before[i + 1] = before[i] + ranges.get(i).bytes() + 1;
    }
    int[][] starts = new int[size + 1][size + 1];
    double[] costs = new double[size + 1];
    Arrays.fill(costs, 1, size + 1, Double.POSITIVE_INFINITY);
    for (int groups = 1; groups <= size; groups++) {
      Arrays.fill(starts[groups], -1);
      costs = addGroup(groups, costs, before, starts[groups]);
    }
    return starts;
  }

  private static double[] addGroup(int groups, double[] costs, long[] before, int[] starts) {
    double[] next = new double[costs.length];
    Arrays.fill(next, Double.POSITIVE_INFINITY);
    for (int end = groups; end < costs.length; end++) {
      for (int start = end - 1; start >= groups - 1; start--) {
        double bytes = (double) (before[end] - before[start]);
        if (start < end - 1 && bytes - (end - start) > MAX_MERGED_BYTES) {
          break;
        }
        double cost = costs[start] + bytes * bytes;
        if (cost < next[end]) {
          next[end] = cost;
          starts[end] = start;
        }
      }
    }
    return next;
  }
}
