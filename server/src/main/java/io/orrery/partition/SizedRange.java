package io.orrery.partition;

import java.util.Comparator;

/** A range and the bytes that it holds, as they count towards limits. */
public record SizedRange(KeyRange range, long bytes) {

  /** The order in which ranges split when throughput rises: fullest, then widest, then oldest. */
  public static Comparator<SizedRange> splitOrder(HashScheme scheme) {
    return Comparator.comparingLong((SizedRange sized) -> -sized.bytes())
        .thenComparingDouble(sized -> -sized.width(scheme))
        .thenComparingInt(sized -> sized.range().id());
  }

  /** Rounded, so that ranges meant to be equal tie. */
  private double width(HashScheme scheme) {
    HashInterval interval = range.interval();
    return Math.rint((scheme.fraction(interval.max()) - scheme.fraction(interval.min())) * 1e6);
  }
}
