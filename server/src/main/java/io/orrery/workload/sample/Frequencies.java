package io.orrery.workload.sample;

import java.util.Arrays;

/** How many values a sample shows, and how many of them only once or twice. */
public record Frequencies(long items, long distinct, long once, long twice) {
  /** Takes the number of items of each value. */
  public static Frequencies of(long[] counts) {
    return new Frequencies(
        Arrays.stream(counts).sum(),
        counts.length,
        Arrays.stream(counts).filter(count -> count == 1).count(),
        Arrays.stream(counts).filter(count -> count == 2).count());
  }

  /** Chao's estimate of the values that a larger random sample would show. */
  public double distinctAmong(double moreItems) {
    double unseen = once * (once - 1.0) / (2 * (twice + 1.0));
    if (unseen <= 0) {
      return (double) distinct;
    }
    double growth = Math.max(0, moreItems / items - 1);
    return distinct + unseen * (1 - Math.exp(-once * growth / unseen));
  }
}
